// The author's files, kept in this browser's IndexedDB and shared by its tabs.
//
// A change adds a revision and removes the one that it was made from, without reading first. So it
// is on its way to the disk before the keystroke's handler returns, and two tabs that change one
// file at once leave two revisions, of which neither is lost.

import { type IDBPDatabase, openDB } from "idb";
import { freePath } from "./names";
import type { Content } from "./protocol";

export interface Draft {
  /** Identifies the file, whatever it is called and holds. */
  key: string;
  game: string;
  path: string;
  content: Content;
  /** When it was deleted, if it is. */
  deleted?: number;
}

/** What authors have stored. Fields may be added, and none changed. */
export interface Saved extends Draft {
  /** Identifies the revision. */
  id: string;
  time: number;
}

export interface Listeners {
  onChange(): void;
  /** This tab has saved something. */
  onSave(): void;
  /** Whether the browser has all that has been written. */
  onSafety(isSafe: boolean): void;
  onClash(copy: Saved): void;
}

const NAME = "matrixc-playground";
const FILES = "files";
const SECONDS_TO_OPEN = 5;
const SECONDS_TO_REOPEN = 2;

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Store {
  private revisions = new Map<string, Saved>();
  /** The revisions to add or remove, until the browser says that it has. */
  private unsaved = new Set<string>();
  private writes = 0;
  private database: IDBPDatabase | undefined;
  private readonly tabs = new BroadcastChannel(NAME);

  constructor(private readonly listeners: Listeners) {}

  async open(): Promise<void> {
    this.tabs.onmessage = () => this.catchUp();
    // A tab that was frozen has missed the news.
    document.addEventListener("visibilitychange", () => this.catchUp());
    addEventListener("pageshow", () => this.catchUp());
    const connected = this.connect();
    const late = new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS_TO_OPEN, "late"));
    if ((await Promise.race([connected, late])) !== "late") return;
    this.listeners.onSafety(false);
    connected.then(() => this.listeners.onChange());
  }

  /** The latest first. */
  get all(): Saved[] {
    return [...this.revisions.values()].sort((a, b) => b.time - a.time || (a.id < b.id ? -1 : 1));
  }

  get live(): Saved[] {
    return this.all.filter(({ deleted }) => !deleted);
  }

  of(game: string): Saved[] {
    return this.live.filter((file) => file.game === game);
  }

  get(key: string): Saved | undefined {
    return [...this.revisions.values()].find((file) => file.key === key);
  }

  save(drafts: Draft[], erased: Saved[] = []): void {
    const time = Date.now();
    this.write(
      drafts.map((draft) => ({ ...draft, id: newKey(), time })),
      [...drafts, ...erased].flatMap(({ key }) => this.get(key) ?? []),
    );
    this.listeners.onSave();
    this.listeners.onChange();
  }

  erase(files: Saved[]): void {
    this.write([], files);
    this.listeners.onChange();
  }

  /** Opens the database, and gives it all that this tab has: it may have been emptied. */
  private async connect(): Promise<void> {
    try {
      this.database = await openDB(NAME, 1, {
        upgrade: (database) => database.createObjectStore(FILES, { keyPath: "id" }),
        terminated: () => this.reconnect(),
      });
      if (this.revisions.size) this.write(this.all, []);
      await this.read();
    } catch {
      this.reconnect();
    }
  }

  private reconnect(): void {
    this.database = undefined;
    this.listeners.onSafety(false);
    setTimeout(
      () => this.connect().then(() => this.database && this.listeners.onChange()),
      1000 * SECONDS_TO_REOPEN,
    );
  }

  private async catchUp(): Promise<void> {
    if (await this.read().catch(() => false)) this.listeners.onChange();
  }

  private write(added: Saved[], removed: Saved[]): void {
    for (const { id } of removed) this.revisions.delete(id);
    for (const file of added) this.revisions.set(file.id, file);
    for (const { id } of [...added, ...removed]) this.unsaved.add(id);
    this.flush(++this.writes).catch(() => this.listeners.onSafety(false));
  }

  /** Writes all that is unsaved, so the first write that succeeds makes up for any that failed. */
  private async flush(write: number): Promise<void> {
    if (!this.database) throw new Error("no storage");
    const transaction = this.database.transaction(FILES, "readwrite");
    const done: Promise<unknown>[] = [transaction.done];
    try {
      for (const id of this.unsaved) {
        const file = this.revisions.get(id);
        done.push(file ? transaction.store.put(file) : transaction.store.delete(id));
      }
      transaction.commit();
    } catch {
      // Half of it could remove a file's last revision and add none.
      transaction.abort();
    }
    await Promise.all(done);
    this.tabs.postMessage("");
    if (write !== this.writes) return;
    this.unsaved.clear();
    this.listeners.onSafety(true);
  }

  /** Takes in what other tabs have written, and says whether there was any. */
  private async read(): Promise<boolean> {
    if (!this.database) return false;
    const writes = this.writes;
    const { store } = this.database.transaction(FILES);
    const ids = new Set((await store.getAllKeys()) as string[]);
    const unknown = [...ids].filter((id) => !this.revisions.has(id) && !this.unsaved.has(id));
    const added: Saved[] = await Promise.all(unknown.map((id) => store.get(id)));
    if (writes !== this.writes) return this.read();
    const gone = [...this.revisions.values()].filter(
      ({ id }) => !ids.has(id) && !this.unsaved.has(id),
    );
    for (const { id } of gone) this.revisions.delete(id);
    for (const file of added) this.revisions.set(file.id, file);
    this.settle();
    return added.length + gone.length > 0;
  }

  /** Of two revisions of one file or path, the earlier becomes a copy. Every tab does the same. */
  private settle(): void {
    const seen = new Map<string, Saved>();
    for (const file of this.all) {
      const place = file.deleted ? file.id : `${file.game}/${file.path.toLowerCase()}`;
      const later = seen.get(file.key) ?? seen.get(place);
      if (!later) {
        seen.set(file.key, file).set(place, file);
      } else if (later.content === file.content) {
        this.write([], [file]);
      } else {
        const others = this.of(file.game).filter((other) => other !== file);
        const path = freePath(file.path, others, "other tab");
        const copy = { ...file, id: `${file.id}+`, key: file.id, path };
        this.write([copy], [file]);
        if (!copy.deleted) this.listeners.onClash(copy);
      }
    }
  }
}

// The games and their files: which one is open, and adding, renaming, deleting and restoring.

import type { Kept } from "./backup";
import { clash, freeName, freePath, inOrder, isSoundPath, NAME_RULE, suffixOf } from "./names";
import { notify } from "./notices";
import type { Content, Files } from "./protocol";
import { Refusal } from "./python";
import { type Draft, newKey, type Saved, type Store } from "./store";

export type Text = Saved & { content: string };

export const isText = (file: Saved): file is Text => typeof file.content === "string";

export class Desk {
  private lastGame = "";

  constructor(
    readonly store: Store,
    private key: string | undefined,
    private readonly onOpen: () => void,
  ) {}

  /** The open file or, if that is gone, another. */
  get file(): Text | undefined {
    const texts = this.store.live.filter(isText);
    const neighbours = inOrder(texts.filter(({ game }) => game === this.lastGame));
    const file = texts.find(({ key }) => key === this.key) ?? neighbours[0] ?? texts[0];
    if (file) [this.key, this.lastGame] = [file.key, file.game];
    return file;
  }

  get game(): string {
    return this.file?.game ?? this.lastGame;
  }

  get games(): string[] {
    const names = new Set(this.store.live.filter(isText).map(({ game }) => game));
    return [...names].sort((a, b) => a.localeCompare(b));
  }

  get files(): Saved[] {
    return inOrder(this.store.of(this.game));
  }

  text(path: string): Text | undefined {
    return this.files.filter(isText).find((file) => file.path === path);
  }

  open(file: { key?: string } | undefined): void {
    this.key = file?.key ?? this.key;
    this.onOpen();
  }

  openGame(game: string, first = ""): void {
    const texts = inOrder(this.store.of(game).filter(isText));
    this.open(texts.find(({ path }) => path === first) ?? texts[0]);
  }

  /** Opens files as a game of their own, or finds the game that has just these. */
  addGame(name: string, files: Files, first = ""): string {
    requireSound(drafts(name, files));
    const same = this.games.find((game) => this.holds(game, files));
    const game = same ?? this.freeGame(name);
    if (!same) this.store.save(drafts(game, files));
    this.openGame(game, first);
    return game;
  }

  /** Says whether a game has just these files. */
  holds(game: string, files: Files): boolean {
    const has = this.store.of(game);
    const isEach = has.every(({ path, content }) => isSame(content, files[path]));
    return isEach && has.length === Object.keys(files).length;
  }

  /** Adds what a backup has and this browser lacks, and returns the games' names here. */
  addBackup(kept: Kept[], examples: Map<string, Files>): string[] {
    const games = Map.groupBy(kept, ({ game }) => game);
    const [added, unwanted, names]: [Draft[], Saved[], string[]] = [[], [], []];
    for (const [name, files] of games) {
      if (!isSoundPath(name) || name.includes("/")) throw new Refusal(NAME_RULE);
      const live = files.filter(({ deleted }) => !deleted);
      requireSound(live);
      const contents = Object.fromEntries(live.map(({ path, content }) => [path, content]));
      const example = examples.get(name);
      // A new browser opens on an example, which must not take the name of the author's version.
      const isUntouched = example && live.length > 0 && this.holds(name, example);
      const isTaken = (game: string) =>
        (game !== name && games.has(game)) ||
        (live.length > 0 && this.store.of(game).length > 0 && !this.holds(game, contents));
      const game = isUntouched ? name : freeName(name, "", isTaken);
      const has = this.store.all.filter((file) => file.game === game);
      if (isUntouched) unwanted.push(...has.filter((f) => !f.deleted && !live.some(isLike(f))));
      const lacked = files.filter((file) => !has.some(isLike(file)));
      added.push(...lacked.map((file) => ({ ...file, game, key: newKey() })));
      if (live.length) names.push(game);
    }
    this.store.save(added, unwanted);
    if (names[0]) this.openGame(names[0]);
    return names;
  }

  /** Adds files to a game, but none that it has already. */
  add(files: Files, game = this.game): Draft[] {
    const has = this.store.of(game);
    return this.place(drafts(game, files).map((file) => has.find(isLike(file)) ?? file));
  }

  /**
   * Puts files in their games. A sheet or cards whose name is taken get another. Settings,
   * pages, fonts and pictures work only under their own names, so they replace.
   */
  private place(files: Draft[]): Draft[] {
    const deleted = Date.now();
    const [placed, replaced]: [Draft[], Saved[]] = [[], []];
    for (const file of files) {
      const has = this.store.of(file.game).filter(({ key }) => key !== file.key);
      const old = has.find(({ path }) => path.toLowerCase() === file.path.toLowerCase());
      const isCopy = old && isText(old) && ![".toml", ".md"].includes(suffixOf(old.path));
      if (old && !isCopy) replaced.push({ ...old, deleted });
      const path = isCopy ? freePath(file.path, [...has, ...placed]) : file.path;
      requireFree(
        path,
        has.filter((other) => other !== old),
      );
      placed.push({ ...file, path, deleted: undefined });
    }
    this.store.save([...replaced, ...placed]);
    for (const file of replaced) {
      notify(`the \`${file.path}\` that was here is under Files, as deleted`, {
        action: ["Undo", () => this.restore([file])],
      });
    }
    this.open(inOrder(placed).find(({ content }) => typeof content === "string"));
    return placed;
  }

  rename(file: Saved, name: string): void {
    const suffix = suffixOf(file.path);
    const folder = name.includes("/") ? "" : file.path.slice(0, file.path.lastIndexOf("/") + 1);
    const path = folder + (suffixOf(name) === suffix ? name : name + suffix);
    requireFree(
      path,
      this.files.filter(({ key }) => key !== file.key),
    );
    this.store.save([{ ...this.latest(file), path }]);
    if (!isText(file)) notify(`where a file names it, write \`${path}\` now`);
  }

  renameGame(game: string): void {
    if (game === this.game) return;
    if (!isSoundPath(game) || game.includes("/")) throw new Refusal(NAME_RULE);
    if (this.store.of(game).length) throw new Refusal(`there is already a game \`${game}\``);
    const files = this.store.all.filter((file) => file.game === this.game);
    this.store.save(files.map((file) => ({ ...file, game })));
    if (this.text("matrixc.toml"))
      notify("the title that is printed is still the one in `matrixc.toml`");
  }

  delete(files: Saved[], what: string): void {
    const deleted = Date.now();
    this.store.save(files.map((file) => ({ ...this.latest(file), deleted })));
    notify(`deleted \`${what}\``, { action: ["Undo", () => this.restore(files)] });
  }

  restore(files: Saved[]): void {
    this.place(files.flatMap(({ key }) => this.store.get(key) ?? []));
  }

  /** Another tab may have changed a file since a dialog listed it. */
  latest(file: Saved): Saved {
    return this.store.get(file.key) ?? file;
  }

  /** A deleted game keeps its name, so that it can be restored as it was. */
  private freeGame(name: string): string {
    return freeName(name, "", (game) => this.store.all.some((file) => file.game === game));
  }
}

function drafts(game: string, files: Files): Draft[] {
  return Object.entries(files).map(([path, content]) => ({ key: newKey(), game, path, content }));
}

function requireSound(files: { path: string }[]): void {
  for (const [at, { path }] of files.entries()) requireFree(path, files.slice(0, at));
}

function requireFree(path: string, others: { path: string }[]): void {
  const shown = JSON.stringify(path.slice(0, 60)).slice(1, -1);
  if (!isSoundPath(path)) throw new Refusal(`\`${shown}\` cannot be a file's name: ${NAME_RULE}`);
  if (others.some((other) => clash(other.path, path))) {
    throw new Refusal(`there is already a \`${shown}\`: give one of them another name`);
  }
}

const isLike = (one: Kept) => (other: Kept) =>
  one.path === other.path && one.deleted === other.deleted && isSame(one.content, other.content);

function isSame(one: Content, other: Content | undefined): boolean {
  if (typeof one === "string" || typeof other !== "object") return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

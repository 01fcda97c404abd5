// The games and their files: which one is open, and adding, renaming, deleting and restoring.

import { clash, freeName, freePath, inOrder, isSoundPath, NAME_RULE, suffixOf } from "./names";
import { notify } from "./notices";
import type { Content, Files } from "./protocol";
import { Refusal } from "./python";
import { type Draft, newKey, type Saved, type Store } from "./store";

export type Text = Saved & { content: string };

export const isText = (file: Saved): file is Text => typeof file.content === "string";

export class Desk {
  private key: string | undefined = history.state?.key;
  private lastGame = "";

  constructor(
    readonly store: Store,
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

  open(file: { key: string } | undefined): void {
    this.key = file?.key ?? this.key;
    history.replaceState({ key: this.key }, "");
    this.onOpen();
  }

  openGame(game: string): void {
    this.open(inOrder(this.store.of(game).filter(isText))[0]);
  }

  /** Opens files as a game of their own, or finds the game that has just these. */
  addGame(name: string, files: Files): string {
    const paths = Object.keys(files);
    requireSound(paths);
    const same = this.games.find((game) => {
      const has = this.store.of(game);
      return has.length === paths.length && has.every((f) => isSame(f.content, files[f.path]));
    });
    const game = same ?? this.freeGame(name);
    if (!same) this.store.save(drafts(game, files));
    this.openGame(game);
    return game;
  }

  /** Adds files to a game. A text that has a taken name gets another; a picture replaces. */
  add(files: Files, game = this.game): Draft[] {
    const has = this.store.of(game);
    const replaced: Draft[] = [];
    const added = drafts(game, files).map((file) => {
      const old = has.find(({ path }) => path.toLowerCase() === file.path.toLowerCase());
      if (old && isSame(old.content, file.content)) return old;
      const isCopy = old && isText(old) && suffixOf(old.path) !== ".toml";
      if (old && !isCopy) replaced.push({ ...old, deleted: Date.now() });
      return isCopy ? { ...file, path: freePath(file.path, has) } : file;
    });
    requireSound([...new Set([...has, ...added].map(({ path }) => path.toLowerCase()))]);
    this.store.save([...replaced, ...added]);
    for (const { path } of replaced) notify(`the earlier \`${path}\` is under Files, as deleted`);
    this.open(added.find(({ content }) => typeof content === "string"));
    return added;
  }

  copy(file: Saved, game: string): void {
    const { path, content } = this.latest(file);
    this.add({ [path]: content }, game);
  }

  rename(file: Saved, name: string): void {
    const suffix = suffixOf(file.path);
    const folder = name.includes("/") ? "" : file.path.slice(0, file.path.lastIndexOf("/") + 1);
    const path = folder + (suffixOf(name) === suffix ? name : name + suffix);
    requireSound([...this.files.filter(({ key }) => key !== file.key).map((f) => f.path), path]);
    this.store.save([{ ...this.latest(file), path }]);
    if (!isText(file)) notify(`where a file names this picture, write \`${path}\` now`);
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
    for (const { key } of files) {
      const file = this.store.get(key);
      if (!file?.deleted) continue;
      const path = freePath(file.path, this.store.of(file.game));
      this.store.save([{ ...file, path, deleted: undefined }]);
    }
    this.open(inOrder(files).find(isText));
  }

  /** Another tab may have changed a file since a dialog listed it. */
  private latest(file: Saved): Saved {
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

function requireSound(paths: string[]): void {
  for (const [at, path] of paths.entries()) {
    const shown = JSON.stringify(path.slice(0, 60)).slice(1, -1);
    if (!isSoundPath(path)) throw new Refusal(`\`${shown}\` cannot be a file's name: ${NAME_RULE}`);
    if (paths.slice(0, at).some((other) => clash(other, path))) {
      throw new Refusal(`there is already a \`${shown}\`: give one of them another name`);
    }
  }
}

function isSame(one: Content, other: Content | undefined): boolean {
  if (typeof one === "string" || typeof other !== "object") return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

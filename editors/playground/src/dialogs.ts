// The dialogs behind the buttons of the top bar.

import { type Desk, isText } from "./desk";
import { ask, button, byId, complain, element, notify } from "./dom";
import { fromBase64, linkTo } from "./links";
import { soundName, suffixOf } from "./names";
import type { Example, Site } from "./protocol";
import type { Python } from "./python";
import type { Saved } from "./store";
import type { Transfer } from "./transfer";

type Choice = [title: string, about: string, act: () => unknown];

export function openExample(desk: Desk, { name, texts, pictures }: Example): void {
  const decoded = Object.entries(pictures).map(([path, code]) => [path, fromBase64(code)]);
  desk.addGame(name, { ...texts, ...Object.fromEntries(decoded) });
}

export class Dialogs {
  private readonly dialog = byId<HTMLDialogElement>("dialog");

  constructor(
    private readonly site: Site,
    private readonly desk: Desk,
    private readonly python: Python,
    private readonly transfer: Transfer,
  ) {}

  examples(): void {
    const choices = this.site.examples.map(
      (each): Choice => [each.name, each.about, () => openExample(this.desk, each)],
    );
    this.choose("Examples", choices, "Each opens as a game of its own, and leaves yours alone.");
  }

  create(): void {
    const { desk, python } = this;
    const named = (title: string, label: string, make: (name: string) => Promise<unknown>) => () =>
      ask({ title, label, verb: "Create" }, make);
    const character = named("A new character", "Name", async (name) =>
      desk.add((await python.call("files.new_sheet", [name])).files),
    );
    const cards = named("New cards", "Name of the file", async (name) =>
      desk.add((await python.call("files.new_cards", [name])).files),
    );
    const game = named("A new game", "Title", async (title) => {
      desk.addGame(
        soundName(title, "Game"),
        (await python.call("files.new_settings", [title])).files,
      );
    });
    const settings = async () =>
      desk.add((await python.call("files.new_settings", [desk.game])).files);
    const titled: Choice = ["Title and cover", "Settings for this game's booklet.", settings];
    this.choose("New", [
      ["Character", "A sheet for the Matrix Dice Game.", character],
      ["Card file", "Warriors, weapons and arenas for Fight Dice.", cards],
      ...(desk.text("matrixc.toml") ? [] : [titled]),
      ["Game", "A separate set of files, with its own title.", game],
      [
        "From a file…",
        "A PDF, Word file, spreadsheet, picture or zip.",
        () => byId("picker").click(),
      ],
    ]);
  }

  downloads(): void {
    const has = (suffix: string) => this.desk.files.some(({ path }) => suffixOf(path) === suffix);
    const pdf = (path: string) => () => this.transfer.print(path);
    const books: Choice[] = [
      ["Booklet", "A PDF for players: the cover, the rules and every sheet.", pdf("booklet.pdf")],
      ["Designer's notes", "A PDF of the rankings and flow charts.", pdf("designer-notes.pdf")],
    ];
    const cards: Choice[] = [
      ["Cards and arenas", "A PDF to print and cut out.", pdf("fight-dice/print-and-play.pdf")],
    ];
    const megabytes = Math.round(this.site.heavy.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
    const offline: Choice = [
      "Everything for working offline",
      `Keeps the parts that make PDFs and read them, ${megabytes} MB. The rest is kept already.`,
      () => this.keepOffline(),
    ];
    this.choose("Download", [
      [
        "The whole game, as a zip",
        "Your own copy, to open here or build with matrixc.",
        () => this.transfer.zip(),
      ],
      ...(has(".sheet") ? books : []),
      ...(has(".cards") ? cards : []),
      ...(navigator.serviceWorker?.controller ? [offline] : []),
    ]);
  }

  async share(): Promise<void> {
    const path = this.desk.file?.path ?? "";
    const { files } = await this.python.call("files.to_share", [path]);
    const link = await linkTo({ [path]: "", ...files });
    const field = element("input", { value: link, readOnly: true, ariaLabel: "The link" });
    const status = element("span", { role: "status" });
    const copy = async () => {
      field.select();
      const copied = Promise.resolve().then(() => navigator.clipboard.writeText(link));
      status.textContent = await copied.then(
        () => " Copied.",
        () => " The browser would not copy it, so press Ctrl-C.",
      );
    };
    const names = Object.keys(files).join(", ");
    this.show(
      "Share",
      element("p", {}, `This link holds the text of ${names}, as it is now, without pictures.`),
      element("p", { className: "row" }, field, button("Copy", copy)),
      element(
        "p",
        { className: "muted" },
        "The text is in the link itself, and on no server.",
        status,
      ),
    );
    field.select();
  }

  files(): void {
    const { desk } = this;
    const then = (act: () => unknown) => () => {
      this.dialog.close();
      act();
    };
    const renaming = (value: string, use: (name: string) => void) =>
      then(() => ask({ title: `Rename ${value}`, label: "New name", verb: "Rename", value }, use));
    const others = desk.games.filter((game) => game !== desk.game);
    const copier = (file: Saved) => {
      const options = ["Copy to…", ...others].map((game) => new Option(game));
      const select = element("select", { ariaLabel: `Copy ${file.path} to a game` }, ...options);
      select.onchange = then(() => desk.add({ [file.path]: file.content }, select.value));
      return others.length > 0 && select;
    };
    const live = desk.files.map((file) =>
      row(
        isText(file)
          ? button(
              file.path,
              then(() => desk.open(file)),
            )
          : file.path,
        copier(file),
        button(
          "Rename",
          renaming(file.path, (name) => desk.rename(file, name)),
          `Rename ${file.path}`,
        ),
        button(
          "Delete",
          then(() => desk.delete([file], file.path)),
          `Delete ${file.path}`,
        ),
      ),
    );
    const whole = element(
      "p",
      { className: "row" },
      button(
        "Rename the game",
        renaming(desk.game, (name) => desk.renameGame(name)),
      ),
      button(
        "Delete the game",
        then(() => desk.delete(desk.files, desk.game)),
      ),
    );
    this.show(desk.game, whole, element("ul", { className: "files" }, ...live), ...this.bin(then));
  }

  /** Files that were deleted together are restored together. */
  private bin(then: (act: () => unknown) => () => void): HTMLElement[] {
    const deleted = this.desk.store.all.filter((file) => file.deleted);
    const rows = [...Map.groupBy(deleted, ({ game, time }) => `${time} ${game}`).values()].map(
      (files) => {
        const what = `${files.length > 1 ? `${files.length} files` : files[0]?.path}, of ${files[0]?.game}`;
        return row(
          what,
          button(
            "Restore",
            then(() => this.desk.restore(files)),
            `Restore ${what}`,
          ),
        );
      },
    );
    const empty = () => {
      this.desk.store.erase(deleted);
      notify("the deleted files are gone", {
        action: ["Undo", () => this.desk.store.save(deleted)],
      });
    };
    const list = element("ul", { className: "files" }, ...rows);
    return rows.length
      ? [element("h3", {}, "Deleted"), list, button("Erase these for good", then(empty))]
      : [];
  }

  private async keepOffline(): Promise<void> {
    const notice = notify("downloading…", { stays: true });
    try {
      for (const { url } of this.site.heavy) {
        const response = await fetch(url);
        if (!response.ok) throw new Error("there is a new version of the site: reload the page");
        await response.blob();
      }
      notify("all of the playground now works offline");
    } finally {
      notice.remove();
    }
  }

  private choose(title: string, choices: Choice[], note?: string): void {
    const buttons = choices.map(([name, about, act]) => {
      const onclick = async () => {
        this.dialog.close();
        await Promise.resolve().then(act).catch(complain);
      };
      const words = [element("b", {}, name), element("span", {}, about)];
      return element("button", { className: "choice", onclick }, ...words);
    });
    this.show(title, ...buttons, ...(note ? [element("p", { className: "muted" }, note)] : []));
    buttons[0]?.focus();
  }

  private show(title: string, ...content: HTMLElement[]): void {
    byId("dialog-title").textContent = title;
    byId("dialog-body").replaceChildren(...content);
    this.dialog.showModal();
  }
}

function row(name: Node | string, ...actions: (HTMLElement | false)[]): HTMLElement {
  return element("li", {}, element("span", {}, name), ...actions);
}

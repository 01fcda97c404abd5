// What the buttons of the top bar offer.

import type { Desk } from "./desk";
import { ask, type Choice, choose, showDialog } from "./dialog";
import { button, byId, element } from "./dom";
import { filesOf, linkTo } from "./links";
import { soundName, suffixOf } from "./names";
import { notify } from "./notices";
import { keepEverything } from "./offline";
import type { Site } from "./protocol";
import type { Python } from "./python";
import type { Transfer } from "./transfer";

const CHAT_CHARACTERS = 2000;

export class Menus {
  constructor(
    private readonly site: Site,
    private readonly desk: Desk,
    private readonly python: Python,
    private readonly transfer: Transfer,
  ) {}

  examples(): void {
    const choices = this.site.examples.map(
      (each): Choice => [each.name, each.about, () => this.desk.addGame(each.name, filesOf(each))],
    );
    choose("Examples", choices, "Each opens as a game of its own, and leaves yours alone.");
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
    const page = named("A new page", "Title", async (title) => {
      const { files, notes } = await python.call("files.new_page", [title, desk.game]);
      desk.add(files);
      if (notes.length) notify(notes, { stays: true });
    });
    const game = named("A new game", "Title", async (title) => {
      desk.addGame(
        soundName(title, "Game"),
        (await python.call("files.new_settings", [title])).files,
      );
    });
    const settings = async () =>
      desk.add((await python.call("files.new_settings", [desk.game])).files);
    const titled: Choice = ["Title and cover", "Settings for this game's booklet.", settings];
    choose("New", [
      ["Character", "A sheet for the Matrix Dice Game.", character],
      ["Card file", "Warriors, weapons and arenas for Fight Dice.", cards],
      ["Page", "Your own words and pictures, for the booklet.", page],
      ...(desk.text("matrixc.toml") ? [] : [titled]),
      ["Game", "A separate set of files, with its own title.", game],
      [
        "From a file…",
        "A PDF, Word file, spreadsheet, picture, page, font or zip.",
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
      ["Game night", "A bracket and a league table, for three or more.", pdf("game-night.pdf")],
    ];
    const cards: Choice[] = [
      ["Cards and arenas", "A PDF to print and cut out.", pdf("fight-dice/print-and-play.pdf")],
    ];
    const hosting = {
      title: "Tabletop Simulator",
      label:
        "The web address at which you will host the folder tabletop-simulator, or else its full path on this computer",
      verb: "Download",
    };
    const tabletops: Choice[] = [
      [
        "VirtualTabletop.io",
        "One file, to play with friends in a browser.",
        () => this.transfer.virtualTabletop(),
      ],
      [
        "Tabletop Simulator",
        "Saved games and their pictures, in a zip.",
        () => ask(hosting, (place) => this.transfer.tabletopSimulator(place)),
      ],
    ];
    const megabytes = Math.round(this.site.heavy.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
    const offline: Choice = [
      "Everything for working offline",
      `Keeps the parts that make PDFs and read them, ${megabytes} MB. The rest is kept already.`,
      () => keepEverything(this.site.heavy),
    ];
    choose("Download", [
      [
        "The whole game, as a zip",
        "This game alone, to send to someone or build with matrixc.",
        () => this.transfer.zip(),
      ],
      [
        "A backup",
        "All your games in one zip, which Open takes back.",
        () => this.transfer.backUp(),
      ],
      ...(has(".sheet") ? books : []),
      ...(has(".cards") ? cards : []),
      ...(has(".sheet") || has(".cards") ? tabletops : []),
      ...(navigator.serviceWorker?.controller ? [offline] : []),
    ]);
  }

  async share(): Promise<void> {
    const { game, file, files } = this.desk;
    const contents = Object.fromEntries(files.map(({ path, content }) => [path, content]));
    const { link, shrunk } = await linkTo(game, { [file?.path ?? ""]: "", ...contents });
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
    const count = `${files.length} file${files.length > 1 ? "s" : ""}`;
    const smaller = shrunk.length ? " Its pictures are smaller copies, and the zip has yours." : "";
    const length = link.length.toLocaleString("en");
    const isLong = link.length > CHAT_CHARACTERS;
    showDialog(
      "Share",
      element("p", {}, `This link holds all of ${game} as it is now: ${count}.${smaller}`),
      element("p", { className: "row" }, field, button("Copy", copy)),
      element(
        "p",
        { className: "muted" },
        "It is on no server.",
        isLong && ` A chat may cut its ${length} characters short. If so, send the zip.`,
        status,
      ),
      element("p", {}, isLong && button("Download the zip", () => this.transfer.zip())),
    );
    field.select();
  }
}

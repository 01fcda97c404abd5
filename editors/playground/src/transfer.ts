// Files in and out: opening what is dropped or linked, and downloads.

import { backUp, readBackup, zipOfGame } from "./backup";
import { type Desk, isText } from "./desk";
import { saveAs } from "./dom";
import { gameIn, PREFIX } from "./links";
import { soundName, stemOf, suffixOf } from "./names";
import { complain, notify, working } from "./notices";
import type { Download, Files } from "./protocol";
import { type Python, Refusal } from "./python";
import type { Saved } from "./store";

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES = { backup: 1000, zip: 100, other: 20 };

export const SHARED = "Shared ";

export class Transfer {
  constructor(
    private readonly desk: Desk,
    private readonly python: Python,
    private readonly examples: Map<string, Files>,
  ) {}

  async open(files: File[]): Promise<void> {
    for (const file of files) {
      await this.bringIn(file).catch((error) =>
        complain(error, `\`${file.name}\` was not opened: `),
      );
    }
  }

  takeDrops(page: Document): void {
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.open([...event.dataTransfer.files]);
    };
    page.addEventListener("dragover", take, true);
    page.addEventListener("drop", take, true);
  }

  /** Opens the files in the page's address, as a game of their own. */
  async openLink(): Promise<void> {
    const { hash } = location;
    if (!PREFIX.test(hash)) return;
    try {
      // Back must not find the link, and open it again.
      const { name, files } = await gameIn(hash).finally(() =>
        history.replaceState(history.state, "", location.pathname + location.search),
      );
      this.desk.addGame(
        name.startsWith(SHARED) ? name : SHARED + name,
        files,
        Object.keys(files)[0],
      );
    } catch (error) {
      complain(error);
    }
  }

  zip(): void {
    saveAs(`${this.desk.game}.zip`, zipOfGame(this.desk.files));
  }

  backUp(): void {
    const today = new Date().toLocaleDateString("sv"); // Sweden writes 2026-12-31.
    saveAs(`matrixc backup ${today}.zip`, backUp(this.desk.store.all));
  }

  async copy(original: Saved, game: string): Promise<void> {
    const file = this.desk.latest(original);
    this.desk.openGame(game);
    const path = isText(file)
      ? await this.python.call("files.path_for", [file.path, file.content])
      : file.path;
    this.desk.add({ [path]: file.content }, game);
  }

  /** Downloads the PDF that a build writes at `path`. */
  print(path: string): void {
    this.download((signal) => this.python.call("printing.make", [path], signal));
  }

  /** Downloads the PDF at one of the preview's links. */
  printLink(link: string): void {
    this.download((signal) => this.python.call("pages.download", [link], signal));
  }

  virtualTabletop(): void {
    this.download((signal) => this.python.call("printing.virtual_tabletop", [], signal), "table");
  }

  /** `place` is where the folder will be: a web address, or a path on this computer. */
  tabletopSimulator(place: string): void {
    this.download(
      (signal) => this.python.call("printing.tabletop_simulator", [place], signal),
      "table",
    );
  }

  private async download(
    make: (signal: AbortSignal) => Promise<Download>,
    what = "PDF",
  ): Promise<void> {
    try {
      const { name, content, note } = await working(`making the ${what}…`, make);
      saveAs(name, content);
      if (note) notify(note, { stays: true });
    } catch (error) {
      complain(error, `There is no ${what}: `);
    }
  }

  /** Takes a backup back, and says whether the zip was one. */
  private restore(zip: Uint8Array): boolean {
    const backup = readBackup(zip);
    if (!backup) return false;
    const notes = [
      `the backup is here: ${this.desk.addBackup(backup.files, this.examples).join(", ")}`,
    ];
    const unlisted = backup.unlisted.join(", ");
    if (unlisted) notes.push(`left out what was added to it: ${unlisted}. Open each by itself`);
    notify(notes, { stays: notes.length > 1 });
    return true;
  }

  private async bringIn(file: File): Promise<void> {
    const [suffix, game] = [suffixOf(file.name), this.desk.game];
    const mayBeBackup = suffix === ".zip" && file.size <= MOST_MEGABYTES.backup * MEGABYTE;
    if (mayBeBackup && this.restore(new Uint8Array(await file.arrayBuffer()))) return;
    const most = MOST_MEGABYTES[suffix === ".zip" ? "zip" : "other"];
    if (file.size > most * MEGABYTE) {
      throw new Refusal(`it is larger than the limit of ${most} MB: split it, or make it smaller`);
    }
    const stem = soundName(stemOf(file.name), "file");
    const name = soundName(stem + suffix, "file").endsWith(suffix) ? stem + suffix : stem;
    const data = new Uint8Array(await file.arrayBuffer());
    const { files, notes } = await working(`opening \`${name}\`…`, (signal) =>
      this.python.call("files.bring_in", [name, data], signal),
    );
    if (suffix === ".zip") {
      this.desk.addGame(stem, files);
    } else {
      for (const { path, content } of this.desk.add(files, game)) {
        if (typeof content === "string") continue;
        notes.push(`added \`${path}\`. To show it, write ${howToShow(path, this.desk.file?.path)}`);
      }
    }
    if (notes.length) notify(notes, { stays: notes.length > 1 });
  }
}

function howToShow(picture: string, open = ""): string {
  if (picture.startsWith("fonts/")) return `\`font = "${picture}"\` under \`[theme]\``;
  if (suffixOf(open) === ".md") return `\`![](<${picture}>)\` on a line of its own`;
  if (suffixOf(open) === ".toml") return `\`cover = "${picture}"\` under the title`;
  if (suffixOf(open) === ".cards") return `\`art ${picture}\` on a card`;
  return `\`Portrait: ${picture}\` under the name`;
}

// Files in and out: opening what is dropped or linked, and downloads.

import { strToU8, zipSync } from "fflate";
import type { Desk } from "./desk";
import { saveAs } from "./dom";
import { filesIn, PREFIX } from "./links";
import { soundName, stemOf, suffixOf } from "./names";
import { complain, notify, working } from "./notices";
import type { Download } from "./protocol";
import { type Python, Refusal } from "./python";

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES = { zip: 100, other: 20 };

export const SHARED = "Shared ";

export class Transfer {
  constructor(
    private readonly desk: Desk,
    private readonly python: Python,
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
    if (!hash.startsWith(PREFIX)) return;
    try {
      const files = await filesIn(hash);
      this.desk.addGame(SHARED + soundName(stemOf(Object.keys(files)[0] ?? ""), "files"), files);
    } catch (error) {
      complain(error);
    }
    history.replaceState(history.state, "", location.pathname + location.search);
  }

  /** It needs no Python, so that work can be rescued whatever has gone wrong. */
  zip(): void {
    const entries = this.desk.files.map(({ path, content }) => [
      path,
      typeof content === "string" ? strToU8(content) : content,
    ]);
    saveAs(`${this.desk.game}.zip`, zipSync(Object.fromEntries(entries)) as BlobPart);
  }

  /** Downloads the PDF that a build writes at `path`. */
  print(path: string): void {
    this.download((signal) => this.python.call("printing.make", [path], signal));
  }

  /** Downloads the PDF at one of the preview's links. */
  printLink(link: string): void {
    this.download((signal) => this.python.call("pages.download", [link], signal));
  }

  private async download(make: (signal: AbortSignal) => Promise<Download>): Promise<void> {
    try {
      const { name, content, note } = await working("making the PDF…", make);
      saveAs(name, content);
      if (note) notify(note, { stays: true });
    } catch (error) {
      complain(error, "There is no PDF: ");
    }
  }

  private async bringIn(file: File): Promise<void> {
    const [suffix, game] = [suffixOf(file.name), this.desk.game];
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
  if (suffixOf(open) === ".toml") return `\`cover = "${picture}"\` under the title`;
  if (suffixOf(open) === ".cards") return `\`art ${picture}\` on a card`;
  return `\`Portrait: ${picture}\` under the name`;
}

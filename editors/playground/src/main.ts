// The playground, put together.
//
// Three workers each run Python: one checks what is typed, one makes the preview's pages, and one
// does whatever takes seconds. So a PDF or a search never holds up a diagnostic.

import { undo } from "@codemirror/commands";
import { Desk } from "./desk";
import { Dialogs, openExample } from "./dialogs";
import { byId, complain, notify } from "./dom";
import { Editor } from "./editor";
import { Language } from "./language";
import { showDesk, showPane, showProblems, showStatus } from "./panels";
import { Preview, type Suggested } from "./preview";
import type { FromWorker, Served, Site } from "./protocol";
import { Python } from "./python";
import { Store } from "./store";
import { SHARED, Transfer } from "./transfer";

declare const SITE: Site;

const MOST_CRASHES_A_MINUTE = 3;
const PAUSE_BEFORE_A_SEARCH_MS = 500;
const LARGE_BYTES = 2e6;

const store: Store = new Store({
  onChange: show,
  onSafety(isSafe) {
    byId("unsafe").hidden = isSafe;
    byId("safe").hidden = !isSafe;
    window.onbeforeunload = isSafe ? null : (event) => hasTyped && event.preventDefault();
  },
  onClash: ({ path }) =>
    notify(`two tabs changed a file at once, and \`${path}\` has the other text`, { stays: true }),
});
const desk = new Desk(store, show);

const shared = { url: SITE.worker, files: () => desk.files };
const checker = new Python({
  ...shared,
  seconds: 60,
  hear: hearChecker,
  onCrash: restarting(() => language.connect()),
});
const pages = new Python({
  ...shared,
  seconds: 120,
  onCrash: restarting(() => preview.showAgain()),
});
const errands = new Python({ ...shared, hear: showFetching });

const editor: Editor = new Editor(byId("editor"), (path) => language.extensionsFor(path), typed);
const language: Language = new Language(checker, desk, editor, (problems) => {
  showProblems(editor.view, problems);
  startTheRest();
});
const transfer = new Transfer(desk, errands);
const dialogs = new Dialogs(SITE, desk, checker, transfer);
const preview: Preview = new Preview(byId("preview"), SITE.frame, {
  serve,
  apply,
  download: (link) => transfer.printLink(link),
  onFile(path) {
    isPreviewLeading = true;
    desk.open(desk.text(path));
    isPreviewLeading = false;
  },
  onLoad(page) {
    takeDrops(page);
    keepOffline();
  },
});

const hintsClosed = new Set<string>();
let hasTyped = false;
let hasStarted = false;
let isPreviewLeading = false;

/** Brings everything up to date with the store. */
function show(): void {
  const [file, first] = [desk.file, SITE.examples[0]];
  if (!file) {
    if (first) openExample(desk, first);
    return;
  }
  showDesk(desk, hintsClosed.has(file.game) ? undefined : hintFor(file.game));
  const isAnother = editor.show(file);
  language.sync();
  if (isAnother) {
    byId("problems").replaceChildren();
    language.opened();
  }
  if (isAnother && hasStarted && !isPreviewLeading) preview.showFile(file.path);
  else preview.changed();
}

function hintFor(game: string): string | undefined {
  return game.startsWith(SHARED)
    ? "This came from a link, as a game of its own. Your own games are in the list above."
    : SITE.examples.find(({ name }) => game.startsWith(name))?.hint;
}

function typed(content: string): void {
  const { file } = desk;
  if (!file || file.content === content) return;
  store.save([{ ...file, content }]);
  // A browser that is short of room then spares this site's files.
  if (!hasTyped) navigator.storage?.persist().catch(() => {});
  hasTyped = true;
}

async function serve(link: string, form?: string, signal?: AbortSignal): Promise<Served> {
  const isSearch = link.startsWith("./character/balance");
  if (isSearch) await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_A_SEARCH_MS));
  return (isSearch ? errands : pages).call("pages.show", [desk.game, link, form], signal);
}

function apply({ path, was, text }: Suggested): void {
  const file = desk.text(path);
  if (file?.content.trimEnd() !== was.trimEnd()) {
    notify("the sheet has changed since that suggestion, so wait for the next");
    return;
  }
  if (file.key !== desk.file?.key) desk.open(file);
  editor.replace(text, { reveal: true });
  editor.view.focus();
  const takeBack = () => editor.view.state.doc.toString() === text && undo(editor.view);
  notify(`changed \`${path}\``, { action: ["Undo", takeBack] });
}

function hearChecker(message: FromWorker): void {
  const progress = byId<HTMLProgressElement>("progress");
  if (message.kind === "language") language.hear(message.message);
  if (message.kind === "loading" && !hasStarted) progress.value = message.share;
  if (message.kind === "ready") progress.removeAttribute("value");
}

let fetching: HTMLElement | undefined;

function showFetching(message: FromWorker): void {
  if (message.kind === "done" || message.kind === "fetching") fetching?.remove();
  if (message.kind !== "fetching" || message.bytes < LARGE_BYTES) return;
  if (!document.querySelector(".notice.working")) return;
  const size = Math.round(message.bytes / 1e6);
  fetching = notify(`loading a part of ${size} MB, which is downloaded only once…`);
}

/** The first diagnostics have the line, and the processor, to themselves. */
function startTheRest(): void {
  if (hasStarted) return;
  hasStarted = true;
  preview.showFile(desk.file?.path ?? "");
}

let isKept = false;

function keepOffline(): void {
  if (isKept) return;
  isKept = true;
  // Without it, as in some private windows, everything works while there is a connection.
  Promise.resolve()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(() => {});
}

/** Starts a worker's work again after a crash, unless it keeps crashing. */
function restarting(restart: () => void): (why: string) => void {
  let crashes: number[] = [];
  return (why) => {
    crashes = [...crashes.filter((time) => Date.now() - time < 60_000), Date.now()];
    if (crashes.length < MOST_CRASHES_A_MINUTE && !why.includes("no answer")) return restart();
    showStatus("matrixc has stopped", "error");
    const words = `matrixc has stopped (${why}). Your files are safe, and you can go on typing`;
    notify(words, { isError: true, action: ["Try again", restart] });
  };
}

function takeDrops(page: Document): void {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") transfer.open([...event.dataTransfer.files]);
  };
  page.addEventListener("dragover", take, true);
  page.addEventListener("drop", take, true);
}

const ACTIONS: Record<string, () => unknown> = {
  new: () => dialogs.create(),
  open: () => byId("picker").click(),
  examples: () => dialogs.examples(),
  share: () => dialogs.share().catch(complain),
  download: () => dialogs.downloads(),
  files: () => dialogs.files(),
  zip: () => transfer.zip(),
  undo: () => undo(editor.view),
  tidy: () => language.format(),
  rename: () => language.rename(),
  write: () => showPane("write"),
  preview: () => showPane("preview"),
  "close-hint": () => hintsClosed.add(desk.game) && show(),
};

checker.start();
language.connect();
await store.open();
await transfer.openLink();
show();
if (!matchMedia("(pointer: coarse)").matches) editor.view.focus();

takeDrops(document);
addEventListener("hashchange", () => transfer.openLink());
addEventListener("click", ({ target }) => {
  const control = (target as Element).closest<HTMLElement>("[data-action], .close");
  if (control?.dataset.action) ACTIONS[control.dataset.action]?.();
  else if (control) control.closest("dialog")?.close();
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  notify("each change is saved in this browser as you type", {
    action: ["Download the zip", () => transfer.zip()],
  });
});
byId<HTMLSelectElement>("games").onchange = ({ target }) =>
  desk.openGame((target as HTMLSelectElement).value);
const picker = byId<HTMLInputElement>("picker");
picker.onchange = () => {
  transfer.open([...(picker.files ?? [])]);
  picker.value = "";
};

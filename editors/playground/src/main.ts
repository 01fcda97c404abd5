// The playground, put together.

import { undo } from "@codemirror/commands";
import { Desk } from "./desk";
import { byId } from "./dom";
import { Editor } from "./editor";
import { listFiles } from "./file-list";
import { Language } from "./language";
import { Menus, openExample } from "./menus";
import { complain, notify } from "./notices";
import { keepOffline } from "./offline";
import { showDesk, showPane, showProblems } from "./panels";
import { Preview, type Suggested } from "./preview";
import type { Served, Site } from "./protocol";
import { Store } from "./store";
import { SHARED, Transfer } from "./transfer";
import { Workers } from "./workers";

declare const SITE: Site;

const PAUSE_BEFORE_A_SEARCH_MS = 500;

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

const workers = new Workers(SITE.worker, {
  files: () => desk.files,
  hearLanguage: (message) => language.hear(message),
  restartChecker: () => language.connect(),
  restartPages: () => preview.showAgain(),
});
const { checker, pages, errands } = workers;
const editor: Editor = new Editor(byId("editor"), (path) => language.extensionsFor(path), typed);
const language: Language = new Language(checker, desk, editor, (problems) => {
  showProblems(editor.view, problems);
  startTheRest();
});
const transfer = new Transfer(desk, errands);
const menus = new Menus(SITE, desk, checker, transfer);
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
    transfer.takeDrops(page);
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
  workers.resume();
  language.sync();
  if (isAnother) {
    byId("problems").replaceChildren();
    language.opened();
    // By then, the dialog that led here has given the focus back to its button.
    if (!isPreviewLeading) setTimeout(focusEditor);
  }
  if (isAnother && hasStarted && !isPreviewLeading) preview.showFile(file.path);
  else preview.changed();
}

/** Someone who is going through the files or games keeps the focus, and a phone its keyboard down. */
function focusEditor(): void {
  const isBrowsing = document.activeElement?.matches("#tabs :focus-visible, #games");
  if (!isBrowsing && !matchMedia("(pointer: coarse)").matches) editor.view.focus();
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

/** The first diagnostics have the line, and the processor, to themselves. */
function startTheRest(): void {
  if (hasStarted) return;
  hasStarted = true;
  preview.showFile(desk.file?.path ?? "");
}

const ACTIONS: Record<string, () => unknown> = {
  new: () => menus.create(),
  open: () => byId("picker").click(),
  examples: () => menus.examples(),
  share: () => menus.share().catch(complain),
  download: () => menus.downloads(),
  files: () => listFiles(desk),
  zip: () => transfer.zip(),
  undo: () => undo(editor.view),
  format: () => language.format(),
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

transfer.takeDrops(document);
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

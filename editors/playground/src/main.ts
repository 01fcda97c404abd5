// The playground, put together.

import { redo, undo } from "@codemirror/commands";
import { takeBack } from "./changes";
import { Desk, isText, type Text } from "./desk";
import { byId } from "./dom";
import { Editor } from "./editor";
import { listFiles } from "./file-list";
import { Help, Hints } from "./help";
import { Language } from "./language";
import { filesOf } from "./links";
import { Menus } from "./menus";
import { suffixOf } from "./names";
import { complain, notify } from "./notices";
import { keepOffline } from "./offline";
import { showDesk, showPane, showProblems } from "./panels";
import { Preview, type Suggested } from "./preview";
import type { Served, Site } from "./protocol";
import { Store } from "./store";
import { type Pane, Trail } from "./trail";
import { SHARED, Transfer } from "./transfer";
import { Workers } from "./workers";

declare const SITE: Site;

const PAUSE_BEFORE_A_SEARCH_MS = 500;

const store: Store = new Store({
  onChange: show,
  onSave() {
    if (!isOpen || hasWorked) return;
    hasWorked = true;
    // A browser that is short of room then spares this site. Firefox asks, so not on arrival.
    navigator.storage?.persist().catch(() => {});
  },
  onSafety(isSafe) {
    byId("unsafe").hidden = isSafe;
    byId("safe").hidden = !isSafe;
    window.onbeforeunload = isSafe ? null : (event) => hasWorked && event.preventDefault();
  },
  onClash: ({ path }) =>
    notify(`two tabs changed a file at once, and \`${path}\` has the other text`, { stays: true }),
});
const trail = new Trail(({ key, link, pane }, left) => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showPane(pane);
  if (key === left.key && link === left.link) return;
  follow({ key });
  if (link && desk.file?.key === key) preview.showLink(link);
  else preview.showFile(desk.file?.path ?? "");
});
const desk = new Desk(store, trail.key, show);

const workers = new Workers(SITE.worker, {
  files: () => desk.files,
  hearLanguage: (message) => language.hear(message),
  restartChecker: () => language.connect(),
  restartPages: () => preview.showAgain(),
});
const { checker, pages, errands } = workers;
const editor: Editor = new Editor(byId("editor"), (path) => language.extensionsFor(path), edited);
const language: Language = new Language(checker, desk, editor, (problems) => {
  showProblems(editor.view, problems);
  startTheRest();
});
const examples = new Map(SITE.examples.map((each) => [each.name, filesOf(each)]));
const transfer = new Transfer(desk, errands, examples);
const menus = new Menus(SITE, desk, checker, transfer);
const preview: Preview = new Preview(byId("preview"), SITE.frame, {
  serve,
  apply,
  goToLine,
  download: (link) => transfer.printLink(link),
  onLed({ link, file }) {
    if (file) follow(desk.text(file));
    trail.go({ key: desk.file?.key, link });
  },
  onLoad(page) {
    transfer.takeDrops(page);
    keepOffline();
  },
});
const hints = new Hints();
const help = new Help(SITE.topics, (files) => {
  const [added] = desk.add(files);
  turnTo("write");
  notify(`the recipe is in \`${added?.path}\`, to change or to copy from`);
});

let isOpen = false;
let hasWorked = false;
let hasStarted = false;
let isFollowing = false;

/** Opens a file to go with a page, and leaves the preview, the focus and the trail alone. */
function follow(file: { key?: string } | undefined): void {
  isFollowing = true;
  desk.open(file);
  isFollowing = false;
}

function turnTo(pane: Pane): void {
  showPane(pane);
  trail.go({ pane });
}

/** Brings everything up to date with the store. */
function show(): void {
  const [file, first] = [desk.file, SITE.examples[0]];
  if (!file) {
    if (first) desk.addGame(first.name, filesOf(first));
    return;
  }
  showDesk(desk);
  hints.show(file.game, hintFor(file));
  const isAnother = editor.show(file);
  workers.resume();
  language.sync();
  if (isAnother) {
    byId("problems").replaceChildren();
    language.opened();
    help.turnTo(suffixOf(file.path));
  }
  if (isAnother && !isFollowing) {
    trail.go({ key: file.key, link: undefined });
    // By then, the dialog that led here has given the focus back to its button.
    setTimeout(focusEditor);
  }
  if (isAnother && hasStarted && !isFollowing) preview.showFile(file.path);
  else preview.changed();
}

/** Someone who is going through the files or games keeps the focus, and a phone its keyboard down. */
function focusEditor(): void {
  const isBrowsing = document.activeElement?.matches("#tabs :focus-visible, #games");
  if (!isBrowsing && !matchMedia("(pointer: coarse)").matches) editor.view.focus();
}

/** An example's hint is about its own files, and not those that the author adds. */
function hintFor({ game, path }: Text): string[] {
  return game.startsWith(SHARED)
    ? ["This came from a link, as a game of its own. Your own games are in the list above."]
    : (SITE.examples.find(({ name, texts }) => game.startsWith(name) && path in texts)?.steps ??
        []);
}

function startGuide(): void {
  const [first] = SITE.examples;
  if (first) hints.goTo(desk.addGame(first.name, filesOf(first)), 0);
  turnTo("write");
  show();
}

function goToLine(path: string, line: number): void {
  desk.open(desk.text(path));
  turnTo("write");
  const { doc } = editor.view.state;
  const anchor = doc.line(Math.min(line, doc.lines)).from;
  editor.view.dispatch({ selection: { anchor }, scrollIntoView: true });
  editor.view.focus();
}

function edited(key: string, content: string): void {
  const file = store.get(key);
  if (file && file.content !== content) store.save([{ ...file, content }]);
}

async function serve(link: string, form?: string, signal?: AbortSignal): Promise<Served> {
  const isSearch = /^\.\/(character\/balance|balance\/edits)/.test(link);
  const isSlow = isSearch || link.startsWith("./odds");
  if (isSearch) await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_A_SEARCH_MS));
  return (isSlow ? errands : pages).call("pages.show", [desk.game, link, form], signal);
}

/** Changes every file or none. One that is changed alone is shown, at the change. */
function apply(suggested: Suggested[]): void {
  const changes = suggested.flatMap(({ path, was, text }) => {
    const before = desk.text(path);
    return before?.content.trimEnd() === was.trimEnd() ? [{ before, text }] : [];
  });
  if (changes.length < suggested.length) {
    notify("a sheet has changed since that suggestion, so wait for the next");
    return;
  }
  const isAlone = changes.length === 1;
  for (const { before, text } of changes) rewrite(before, text, isAlone);
  if (isAlone) editor.view.focus();
  const undoAll = () => {
    const wholes = changes.map(({ before, text }) => unapply(before, text, isAlone));
    if (wholes.includes(false))
      notify("where you have written over the suggestion, your text stays");
  };
  const what = isAlone ? `\`${suggested[0]?.path}\`` : `${changes.length} sheets`;
  notify(`changed ${what}`, { action: ["Undo", undoAll], stays: !isAlone });
}

/** Takes back a suggestion, and keeps what has been typed since. Says if all of it went. */
function unapply(before: Text, applied: string, reveal: boolean): boolean {
  const file = desk.latest(before);
  if (!isText(file)) return true;
  const { text, isWhole } = takeBack(before.content, applied, file.content);
  rewrite(file, text, reveal);
  return isWhole;
}

function rewrite(file: Text, text: string, reveal: boolean): void {
  if (reveal && file.key !== desk.file?.key) desk.open(file);
  editor.replace(file, text, { reveal });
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
  files: () => listFiles(desk, transfer),
  backup: () => transfer.backUp(),
  undo: () => undo(editor.view),
  redo: () => redo(editor.view),
  "add-row": () => language.addRow(),
  format: () => language.format(),
  rename: () => language.rename(),
  write: () => turnTo("write"),
  preview: () => turnTo("preview"),
  help: () => turnTo(document.body.dataset.pane === "help" ? "write" : "help"),
  guide: startGuide,
};

checker.start();
language.connect();
await store.open();
await transfer.openLink();
show();
isOpen = true;

transfer.takeDrops(document);
addEventListener("hashchange", () => transfer.openLink().then(() => trail.go({})));
addEventListener("click", ({ target }) => {
  const control = (target as Element).closest<HTMLElement>("[data-action], .close");
  if (control?.dataset.action) ACTIONS[control.dataset.action]?.();
  else if (control) control.closest("dialog")?.close();
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  notify("each change is saved in this browser as you type", {
    action: ["Download a backup", () => transfer.backUp()],
  });
});
byId<HTMLSelectElement>("games").onchange = ({ target }) =>
  desk.openGame((target as HTMLSelectElement).value);
const picker = byId<HTMLInputElement>("picker");
picker.onchange = () => {
  transfer.open([...(picker.files ?? [])]);
  picker.value = "";
};

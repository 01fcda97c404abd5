// What stands around the editor: the games, the files' tabs, the problems and the status.

import type { Diagnostic } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { type Desk, isText } from "./desk";
import { button, byId, element } from "./dom";
import { suffixOf } from "./names";
import type { Pane } from "./trail";

let drawn = "";

export function showDesk(desk: Desk): void {
  const [open, texts] = [desk.file, desk.files.filter(isText)];
  // Most changes are keystrokes, and making the tabs again would take the focus from them.
  const state = JSON.stringify([desk.games, texts.map(({ key, path }) => key + path), open?.key]);
  if (state === drawn) return;
  drawn = state;
  document.title = `${desk.game} – matrixc playground`;
  const games = desk.games.map((game) => new Option(game, game, false, game === desk.game));
  byId("games").replaceChildren(...games);
  const hadFocus = byId("tabs").contains(document.activeElement);
  const tabs = texts.map((file) => {
    const ariaCurrent = file.key === open?.key ? "true" : null;
    return element("button", { ariaCurrent, onclick: () => desk.open(file) }, file.path);
  });
  byId("tabs").replaceChildren(...tabs);
  const current = tabs.find(({ ariaCurrent }) => ariaCurrent);
  current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) current?.focus();
  const named = { ".sheet": "set", ".cards": "card" }[suffixOf(open?.path ?? "")];
  byId("renamed").textContent = ` ${named}`;
  byId("rename").hidden = byId("format").hidden = !named;
  byId("add-row").hidden = named !== "set";
}

const MOST_LISTED = 50;

export function showProblems(view: EditorView, problems: readonly Diagnostic[]): void {
  const items = problems
    .slice(0, MOST_LISTED)
    .map(({ from, to, severity, actions, renderMessage }) => {
      const line = `Line ${view.state.doc.lineAt(from).number}`;
      const go = () => {
        const anchor = Math.min(from, view.state.doc.length);
        view.dispatch({ selection: { anchor }, scrollIntoView: true });
        view.focus();
      };
      const fixes = (actions ?? []).map(({ name, apply }) =>
        button(name, () => apply(view, from, to)),
      );
      const words = element("div", {}, renderMessage?.(view));
      // The list is short on a phone, and a long explanation would push the fixes out of it.
      words.querySelector("b")?.after(element("div", {}, ...fixes));
      return element("li", { className: severity }, button(line, go), words);
    });
  const wasSeen = isCursorSeen(view);
  byId("problems").replaceChildren(...items);
  // The list takes its room from the editor, and must not cover the line that is being typed.
  if (wasSeen && !isCursorSeen(view)) view.dispatch({ scrollIntoView: true });
  const counts = ["error", "warning"].flatMap((kind) => {
    const count = problems.filter(({ severity }) => severity === kind).length;
    return count ? [`${count} ${kind}${count > 1 ? "s" : ""}`] : [];
  });
  showStatus(
    counts.join(", ") || "No problems",
    counts[0]?.includes("error") ? "error" : counts[0] ? "warning" : "sound",
  );
}

function isCursorSeen(view: EditorView): boolean {
  const cursor = view.coordsAtPos(view.state.selection.main.head);
  const { top, bottom } = view.scrollDOM.getBoundingClientRect();
  return cursor !== null && top <= cursor.top && cursor.bottom <= bottom;
}

export function showStatus(words: string, kind: "loading" | "sound" | "warning" | "error"): void {
  const status = byId("status");
  if (status.textContent !== words) status.textContent = words;
  status.className = kind;
}

export function showPane(pane: Pane): void {
  document.body.dataset.pane = pane;
  for (const each of document.querySelectorAll<HTMLElement>("[data-action][aria-pressed]"))
    each.ariaPressed = `${each.dataset.action === pane}`;
}

// Completion from the language server. It never takes a key that the author meant for the text.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, StateField } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

const ESCAPE_MS = 2000;

type Ask = (
  params: Omit<lsp.CompletionParams, "textDocument">,
) => Promise<lsp.CompletionList | null>;

export function completion(ask: Ask): Extension {
  async function source({
    state,
    pos,
    explicit,
  }: CompletionContext): Promise<CompletionResult | null> {
    const line = state.doc.lineAt(pos);
    const position = { line: line.number - 1, character: pos - line.from };
    // Told of a key that was typed, the server offers only what is all but certain.
    const triggerCharacter = explicit ? undefined : state.sliceDoc(pos - 1, pos);
    const context = { triggerKind: explicit ? 1 : 2, triggerCharacter } as const;
    const items = (await ask({ position, context }).catch(() => null))?.items ?? [];
    const edits = items.map(({ textEdit }) => textEdit as lsp.TextEdit);
    const [from, to] = [edits[0]?.range.start, edits[0]?.range.end].map(
      (end) => line.from + (end?.character ?? 0),
    ) as [number, number];
    const typed = state.sliceDoc(from, pos).toLowerCase();
    const isWhole = edits.some(({ newText }) => newText.toLowerCase() === typed);
    if (!items.length || (isWhole && !explicit)) return null;
    const options = items.map(({ label, detail, sortText }) => ({ label, detail, sortText }));
    return { from, to, options };
  }
  return [
    // With nothing selected, Enter starts a new line.
    autocompletion({ override: [source], selectOnOpen: false, icons: false }),
    isTyping,
    // An Escape that closes the list must free Tab too.
    EditorView.domEventObservers({
      keyup: ({ key }, view) => key === "Escape" && view.setTabFocusMode(ESCAPE_MS),
    }),
    keymap.of([{ key: "Tab", run: (view) => accept(view) || leaveGap(view) }]),
  ];
}

function accept(view: EditorView): boolean {
  const isChosen = selectedCompletion(view.state) || moveCompletionSelection(true)(view);
  return Boolean(isChosen) && acceptCompletion(view);
}

/** Tab goes to the next column for someone who is typing, and otherwise to the next control. */
function leaveGap(view: EditorView): boolean {
  if (!view.state.field(isTyping)) return false;
  view.dispatch(view.state.replaceSelection("  "), { userEvent: "input" });
  return true;
}

const isTyping = StateField.define({
  create: () => false,
  update: (was, change) => change.docChanged || (was && !change.selection),
});

// The CodeMirror editor, with an undo history for each file.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Text } from "./desk";
import { suffixOf } from "./names";

const EVERY_FILE = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];

// The language server colours our own two languages.
const SETTINGS = [
  StreamLanguage.define(toml),
  closeBrackets(),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.string, class: "token-keyword" },
      { tag: tags.number, class: "token-number" },
      { tag: tags.propertyName, class: "token-property" },
      { tag: tags.atom, class: "token-namespace" },
    ]),
  ),
];

export class Editor {
  readonly view: EditorView;
  private shown = "";
  private readonly states = new Map<string, EditorState>();

  constructor(
    parent: HTMLElement,
    private readonly extensionsFor: (path: string) => Extension,
    private readonly onEdit: (text: string) => void,
  ) {
    this.view = new EditorView({ parent, extensions: EditorView.editable.of(false) });
  }

  /** Shows a file, or catches up with it. Says whether it is another than before. */
  show({ key, path, content }: Text): boolean {
    const isAnother = this.shown !== `${key} ${path}`;
    if (isAnother) {
      this.states.set(this.shown, this.view.state);
      this.shown = `${key} ${path}`;
      this.view.setState(this.states.get(this.shown) ?? this.stateOf(path, content));
    }
    this.replace(content);
    return isAnother;
  }

  /** Changes only what differs, as one step to undo, so that the cursor keeps its place. */
  replace(text: string, { reveal = false } = {}): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const most = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (tail < most - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: isolateHistory.of("full"),
      ...(reveal && { selection: { anchor: from }, scrollIntoView: true }),
    });
  }

  private stateOf(path: string, doc: string): EditorState {
    const extensions = [
      this.extensionsFor(path),
      EVERY_FILE,
      suffixOf(path) === ".toml" ? SETTINGS : [],
      EditorView.contentAttributes.of({
        "aria-label": `The text of ${path}`,
        "aria-description": "To leave, press Escape and then Tab.",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.onEdit(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

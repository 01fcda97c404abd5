// The CodeMirror editor, with an undo history for each file.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { changesFrom } from "./changes";
import type { Text } from "./desk";
import { suffixOf } from "./names";

const EVERY_FILE = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  keymap.of([{ key: "Mod-Shift-z", run: redo, preventDefault: true }]),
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

const idOf = ({ key, path }: Text) => `${key} ${path}`;

/** Takes in what another tab has written, which is not this tab's to undo. */
function caughtUp(state: EditorState, { content }: Text): Transaction {
  const changes = changesFrom(state.doc.toString(), content);
  return state.update({ changes, annotations: Transaction.addToHistory.of(false) });
}

export class Editor {
  readonly view: EditorView;
  private shown = "";
  private readonly states = new Map<string, EditorState>();

  constructor(
    parent: HTMLElement,
    private readonly extensionsFor: (path: string) => Extension,
    private readonly onEdit: (key: string, text: string) => void,
  ) {
    this.view = new EditorView({ parent, extensions: EditorView.editable.of(false) });
  }

  /** Shows a file, or catches up with it. Says whether it is another than before. */
  show(file: Text): boolean {
    const isAnother = this.shown !== idOf(file);
    if (isAnother) {
      this.states.set(this.shown, this.view.state);
      this.shown = idOf(file);
      this.view.setState(this.stateOf(file));
    } else if (this.view.state.doc.toString() !== file.content) {
      this.view.dispatch(caughtUp(this.view.state, file));
    }
    return isAnother;
  }

  /** Edits any file, as one step to undo there. Only what differs changes, so the cursor stays. */
  replace(file: Text, text: string, { reveal = false } = {}): void {
    const changes = changesFrom(file.content, text);
    const edit = { changes, annotations: isolateHistory.of("full") };
    if (this.shown === idOf(file)) {
      let anchor = text.length;
      changes.iterChangedRanges((_from, _to, from) => {
        anchor = Math.min(anchor, from);
      });
      this.view.dispatch(edit, reveal ? { selection: { anchor }, scrollIntoView: true } : {});
    } else {
      this.states.set(idOf(file), this.stateOf(file).update(edit).state);
      this.onEdit(file.key, text);
    }
  }

  private stateOf(file: Text): EditorState {
    const kept = this.states.get(idOf(file));
    return kept ? caughtUp(kept, file).state : this.newState(file);
  }

  private newState({ key, path, content: doc }: Text): EditorState {
    const extensions = [
      this.extensionsFor(path),
      EVERY_FILE,
      suffixOf(path) === ".toml" ? SETTINGS : [],
      // A row's action comes last, and must be in view. An arena's map must keep its shape.
      suffixOf(path) === ".cards" ? [] : EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": `The text of ${path}`,
        "aria-description": "To leave, press Escape and then Tab.",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.onEdit(key, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

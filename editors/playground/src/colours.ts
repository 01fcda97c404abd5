// Colouring text by the language server's semantic tokens.

import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const NUMBERS_PER_TOKEN = 5;

const recolour = StateEffect.define<DecorationSet>();

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function colour(view: EditorView, data: number[], types: string[]): void {
  const marks: Range<Decoration>[] = [];
  let [line, column] = [1, 0];
  for (let at = 0; at < data.length; at += NUMBERS_PER_TOKEN) {
    const [down = 0, across = 0, length = 0, type = 0] = data.slice(at, at + NUMBERS_PER_TOKEN);
    [line, column] = [line + down, down ? across : column + across];
    const from = view.state.doc.line(line).from + column;
    marks.push(Decoration.mark({ class: `token-${types[type]}` }).range(from, from + length));
  }
  view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
}

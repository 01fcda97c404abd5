// The difference between two texts, in pieces so small that other edits between them are kept.

import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

const MOST_MS = 200;

function pieces(old: string, text: string) {
  return diff(old, text, { timeout: MOST_MS }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: text.slice(fromB, toB),
  }));
}

export const changesFrom = (old: string, text: string) =>
  ChangeSet.of(pieces(old, text), old.length);

/** Returns `now` without the edit from `before` to `after`, except where it has been written over. */
export function takeBack(before: string, after: string, now: string) {
  const [back, since] = [pieces(after, before), pieces(after, now)];
  const intact = back.filter((piece) =>
    since.every(
      ({ from, to, insert }) =>
        (to <= piece.from || piece.to <= from) && (from !== piece.from || insert !== piece.insert),
    ),
  );
  // A row that comes back goes before whatever has been typed in its place.
  const changes = ChangeSet.of(intact, after.length).map(ChangeSet.of(since, after.length), true);
  const text = changes.apply(Text.of(now.split("\n"))).toString();
  return { text, isWhole: intact.length === back.length || text === before };
}

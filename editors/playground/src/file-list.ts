// The dialog that lists a game's files, and those that have been deleted.

import { type Desk, isText } from "./desk";
import { ask, type Choice, choose, closing, showDialog } from "./dialog";
import { button, element } from "./dom";
import { notify } from "./notices";
import type { Saved } from "./store";
import type { Transfer } from "./transfer";

export function listFiles(desk: Desk, transfer: Transfer): void {
  const whole = element(
    "p",
    { className: "row" },
    action("Rename the game", () => askName(desk.game, (name) => desk.renameGame(name))),
    action("Delete the game", () => desk.delete(desk.files, desk.game)),
  );
  const rows = desk.files.map((file) => fileRow(desk, transfer, file));
  showDialog(desk.game, whole, element("ul", { className: "files" }, ...rows), ...bin(desk));
}

function fileRow(desk: Desk, transfer: Transfer, file: Saved): HTMLElement {
  const { path } = file;
  const games = desk.games.filter((game) => game !== file.game);
  const places = games.map((game): Choice => [game, "", () => transfer.copy(file, game)]);
  return row(
    isText(file) ? action(path, () => desk.open(file)) : path,
    games.length > 0 && action("Copy", () => choose(`Copy ${path} to`, places), path),
    action("Rename", () => askName(path, (name) => desk.rename(file, name)), path),
    action("Delete", () => desk.delete([file], path), path),
  );
}

/** Files that were deleted together are restored together. */
function bin(desk: Desk): HTMLElement[] {
  const deleted = desk.store.all.filter((file) => file.deleted);
  if (!deleted.length) return [];
  const groups = Map.groupBy(deleted, (file) => `${file.deleted} ${file.game}`);
  const rows = [...groups.values()].map((files) => {
    const [{ path, game }] = files as [Saved];
    const what = `${files.length > 1 ? `${files.length} files` : path}, of ${game}`;
    return row(
      what,
      action("Restore", () => desk.restore(files), what),
    );
  });
  const erase = () => {
    const undo = () => desk.store.save(deleted.filter(({ key }) => !desk.store.get(key)));
    desk.store.erase(deleted);
    notify("the deleted files are gone", { action: ["Undo", undo] });
  };
  const list = element("ul", { className: "files" }, ...rows);
  return [element("h3", {}, "Deleted"), list, action("Erase these for good", erase)];
}

function askName(value: string, use: (name: string) => void): void {
  ask({ title: `Rename ${value}`, label: "New name", verb: "Rename", value }, use);
}

function action(label: string, act: () => unknown, what?: string): HTMLElement {
  return button(label, closing(act), what ? `${label} ${what}` : label);
}

function row(name: Node | string, ...actions: (HTMLElement | false)[]): HTMLElement {
  return element("li", {}, element("span", {}, name), ...actions);
}

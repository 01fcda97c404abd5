// Zips of the author's work: one game, or a backup of everything.
//
// They need no Python, so that work can be rescued whatever has gone wrong.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { freeName } from "./names";
import type { Content } from "./protocol";
import { Refusal } from "./python";
import type { Draft } from "./store";

export type Kept = Omit<Draft, "key">;

/** What a backup's list says of a file. Fields may be added, and none changed. */
interface Listed extends Omit<Kept, "content"> {
  /** Its path in the zip. */
  entry: string;
  isText: boolean;
}

const LIST = "matrixc-backup.json";
const MOST_UNPACKED_BYTES = 100 * 2 ** 20;

const bytesOf = (content: Content) => (typeof content === "string" ? strToU8(content) : content);

export function zipOfGame(files: Kept[]): BlobPart {
  const entries = files.map(({ path, content }) => [path, bytesOf(content)]);
  return zipSync(Object.fromEntries(entries)) as BlobPart;
}

/** A folder for each game. It is not compressed, so that no backup is too large to open. */
export function backUp(files: Kept[]): BlobPart {
  const entries: Record<string, Uint8Array> = {};
  const taken = new Set<string>();
  const list = files.map(({ game, path, content, deleted }): Listed => {
    const folder = deleted ? `${game} (deleted)` : game;
    const entry = freeName(folder, `/${path}`, (name) => taken.has(name.toLowerCase()));
    taken.add(entry.toLowerCase());
    entries[entry] = bytesOf(content);
    return { entry, game, path, deleted, isText: typeof content === "string" };
  });
  entries[LIST] = strToU8(JSON.stringify({ files: list }, null, 1));
  return zipSync(entries, { level: 0 }) as BlobPart;
}

/** Returns the files of a backup, and the names of others in it; or nothing, for any other zip. */
export function readBackup(zip: Uint8Array): { files: Kept[]; unlisted: string[] } | undefined {
  const sizes = sizesIn(zip);
  // A backup that has been unpacked and zipped again is inside a folder.
  const list = [...sizes.keys()].find((name) => `/${name}`.endsWith(`/${LIST}`));
  if (!list) return undefined;
  const unpacked = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if (unpacked > Math.max(zip.length, MOST_UNPACKED_BYTES)) {
    throw new Refusal("it unpacks to more than 100 MB: open the backup as it was downloaded");
  }
  try {
    const entries = new Map(Object.entries(unzipSync(zip)));
    const take = (entry: string) => {
      const name = list.slice(0, -LIST.length) + entry;
      const bytes = entries.get(name);
      if (!entries.delete(name) || !bytes) throw new Error(`it lacks ${entry}`);
      return bytes;
    };
    const listed: Listed[] = JSON.parse(strFromU8(take(LIST))).files;
    const files = listed.map(({ entry, game, path, deleted, isText }) => ({
      game: String(game),
      path: String(path),
      deleted: Number(deleted) || undefined,
      content: isText ? strFromU8(take(entry)).replace(/\r\n?/g, "\n") : take(entry).slice(),
    }));
    return { files, unlisted: [...entries.keys()].filter((name) => !/\/$|(^|\/)\./.test(name)) };
  } catch {
    throw new Refusal(
      "this backup is damaged, or lacks a file: unpack it, and open a zip of each game's folder",
    );
  }
}

function sizesIn(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  try {
    unzipSync(zip, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  } catch {
    // The reader of other zips says what is wrong with it.
  }
  return sizes;
}

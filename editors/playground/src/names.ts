// The names of files and games. They must hold in a zip that is unpacked on Windows.

const LONGEST = 120;
const FORBIDDEN = /[<>:"|?*\\\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export const NAME_RULE = 'use ordinary words, without < > : " | ? * or \\';

export function isSoundPath(path: string): boolean {
  const isSound = (part: string) => /^[^. ](.*[^. ])?$/.test(part) && !DEVICE.test(part);
  return path.length <= LONGEST && !FORBIDDEN.test(path) && path.split("/").every(isSound);
}

/** Returns a name from outside with whatever a file's name may not hold taken out. */
export function soundName(name: string, otherwise: string): string {
  const plain = name.replace(new RegExp(`${FORBIDDEN.source}|/`, "gu"), " ");
  const sound = [...plain]
    .slice(0, LONGEST / 2)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  return isSoundPath(sound) ? sound : otherwise;
}

export const suffixOf = (path: string) => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";

export const stemOf = (path: string) => path.slice(0, path.length - suffixOf(path).length);

/** Whether two paths cannot both be in a game. A file's name cannot be a folder's too. */
export function clash(one: string, other: string): boolean {
  const [a, b] = [`${one.toLowerCase()}/`, `${other.toLowerCase()}/`];
  return a.startsWith(b) || b.startsWith(a);
}

export function freeName(stem: string, suffix: string, isTaken: (name: string) => boolean): string {
  let name = stem + suffix;
  for (let count = 2; isTaken(name); count++) name = `${stem} (${count})${suffix}`;
  return name;
}

export function freePath(path: string, files: { path: string }[], mark?: string): string {
  const isTaken = (name: string) =>
    files.some((file) => file.path.toLowerCase() === name.toLowerCase());
  if (!isTaken(path)) return path;
  return freeName(stemOf(path) + (mark ? ` (${mark})` : ""), suffixOf(path), isTaken);
}

const RANKS = [".sheet", ".cards", ".toml"];

/** Sheets, cards, settings and then the rest. */
export function inOrder<File extends { path: string }>(files: File[]): File[] {
  const rank = ({ path }: File) =>
    (RANKS.indexOf(suffixOf(path)) + RANKS.length + 1) % (RANKS.length + 1);
  return files.toSorted((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path));
}

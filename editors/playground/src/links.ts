// Links that hold a game after the `#`, which no browser sends to a server.

import { soundName, stemOf, suffixOf } from "./names";
import { paint } from "./paint";
import type { Files, Packed } from "./protocol";
import { Refusal } from "./python";

/** Links that authors have shared must keep opening. `files` has only the `texts` of a `Packed`. */
export const PREFIX = /^#(game|files)=/;

const MOST_CHARACTERS = 1_000_000;
const MOST_BYTES = 2_000_000;
const MOST_FILES = 500;
/** A longer link gets smaller copies of the pictures. */
const EASY_CHARACTERS = 100_000;
/** Longest sides that still print without a warning. */
const PIXELS = { page: 1024, card: 400 };

const tooLarge = (remedy: string) =>
  new Refusal(
    `a link can be up to ${MOST_CHARACTERS.toLocaleString("en")} characters long, and hold ` +
      `${MOST_BYTES / 1e6} MB in ${MOST_FILES} files. This one is larger: ${remedy}`,
  );

/** The visitor sees the first of the files. */
export async function linkTo(name: string, files: Files) {
  const whole = await encoded(name, files);
  const sent = whole && whole.length <= EASY_CHARACTERS ? files : await withSmallPictures(files);
  const code = sent === files ? whole : await encoded(name, sent);
  if (!code) throw tooLarge("download the game as a zip, and send that");
  const link = `${location.origin}${location.pathname}#game=${code}`;
  return { link, shrunk: Object.keys(files).filter((path) => sent[path] !== files[path]) };
}

async function encoded(name: string, files: Files): Promise<string | undefined> {
  const entries = Object.entries(files);
  const size = entries.reduce((sum, [, content]) => sum + content.length, 0);
  if (size > MOST_BYTES || entries.length > MOST_FILES) return undefined;
  const game: Packed = { name, texts: {}, binaries: {} };
  for (const [path, content] of entries) {
    if (typeof content === "string") game.texts[path] = content;
    else game.binaries[path] = toBase64(content);
  }
  const json = new Blob([JSON.stringify(game)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const code = toBase64(new Uint8Array(await packed.arrayBuffer()));
  if (json.size > MOST_BYTES || code.length > MOST_CHARACTERS) return undefined;
  return code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A picture that the settings or a page name may fill a page. The rest are on sheets and cards. */
async function withSmallPictures(files: Files): Promise<Files> {
  const book = Object.entries(files)
    .filter(([path]) => [".toml", ".md"].includes(suffixOf(path)))
    .join()
    .toLowerCase();
  const small = { ...files };
  for (const [path, data] of Object.entries(files)) {
    if (typeof data === "string" || suffixOf(path) === ".svg") continue;
    const job = { data, type: "" };
    const [width, height] = (await paint(job))?.size ?? [];
    if (!width || !height) continue;
    const isLarge = book.includes(path.toLowerCase().replace(/.*\//, ""));
    const scale = Math.min(1, PIXELS[isLarge ? "page" : "card"] / Math.max(width, height));
    const size: [number, number] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const copy = (await paint({ ...job, size, quality: 0.75 }))?.data;
    if (copy && copy.length < data.length) small[path] = copy;
  }
  return small;
}

export async function gameIn(hash: string): Promise<{ name: string; files: Files }> {
  const code = hash.replace(PREFIX, "");
  const refusal = tooLarge("ask for the zip instead");
  if (code.length > MOST_CHARACTERS) throw refusal;
  let [size, isTooLarge] = [0, false];
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      isTooLarge = size > MOST_BYTES;
      if (isTooLarge) throw refusal;
      stream.enqueue(chunk);
    },
  });
  try {
    const bytes = fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const held = await new Response(json.pipeThrough(limit)).json();
    const game: Packed = hash.startsWith("#game=")
      ? held
      : { name: stemOf(Object.keys(held)[0] ?? ""), texts: held, binaries: {} };
    const files = filesOf(game);
    isTooLarge = Object.keys(files).length > MOST_FILES;
    if (isTooLarge || !Object.keys(game.texts).length) throw refusal;
    return { name: soundName(game.name, "files"), files };
  } catch {
    if (isTooLarge) throw refusal;
    throw new Refusal("this link is damaged, or was cut short: ask for it again, or for the zip");
  }
}

export function filesOf({ texts, binaries }: Packed): Files {
  return Object.fromEntries([
    ...Object.entries(texts).map(([path, text]) => [path, text.replace(/\r\n?/g, "\n")]),
    ...Object.entries(binaries).map(([path, code]) => [path, fromBase64(code)]),
  ]);
}

const fromBase64 = (code: string) => Uint8Array.from(atob(code), (c) => c.charCodeAt(0));
const toBase64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

// Links that hold files after the `#`, which no browser sends to a server.

import type { Files } from "./protocol";
import { Refusal } from "./python";

/** Links that authors have shared must keep opening. Another form needs another prefix. */
export const PREFIX = "#files=";

const MOST_CHARACTERS = 30_000;
const MOST_BYTES = 200_000;
const MOST_FILES = 50;

const tooLarge = (remedy: string) =>
  new Refusal(
    `a link can be up to ${MOST_CHARACTERS.toLocaleString("en")} characters long, and hold ` +
      `${MOST_BYTES / 1000} kB of text in ${MOST_FILES} files. This one is larger: ${remedy}`,
  );

export async function linkTo(files: Files): Promise<string> {
  const json = new Blob([JSON.stringify(files)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const count = Object.keys(files).length;
  if (json.size > MOST_BYTES || code.length > MOST_CHARACTERS || count > MOST_FILES) {
    throw tooLarge("send the zip instead");
  }
  const safe = code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}${PREFIX}${safe}`;
}

export async function filesIn(hash: string): Promise<Record<string, string>> {
  const code = hash.slice(PREFIX.length);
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
    const files = Object.entries<string>(await new Response(json.pipeThrough(limit)).json());
    isTooLarge = files.length > MOST_FILES;
    if (isTooLarge || !files.length) throw refusal;
    return Object.fromEntries(files.map(([path, text]) => [path, text.replace(/\r\n?/g, "\n")]));
  } catch {
    if (isTooLarge) throw refusal;
    throw new Refusal("this link is damaged, or was cut short: ask for it again, or for the zip");
  }
}

export const fromBase64 = (code: string) => Uint8Array.from(atob(code), (c) => c.charCodeAt(0));

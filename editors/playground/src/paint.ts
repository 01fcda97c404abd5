// Measuring and scaling pictures for Python and for links. Only a page can draw an SVG, so it is done here.

import type { Painted, Painting } from "./protocol";

const JPEG_QUALITY = 0.92;

// Every worker asks for the same pictures.
const done = new Map<string, Promise<Painted | undefined>>();

/** Gives nothing for a picture that the browser cannot decode. */
export function paint(painting: Painting): Promise<Painted | undefined> {
  const painted = done.get(painting.key ?? "") ?? draw(painting).catch(() => undefined);
  if (painting.key) done.set(painting.key, painted);
  return painted;
}

async function draw(painting: Painting): Promise<Painted> {
  const { data, type, size, lossless, raw, shade, quality = JPEG_QUALITY } = painting;
  const image = await load(new Blob([data], { type }));
  if (!size) return { size: [image.naturalWidth, image.naturalHeight] };
  const canvas = new OffscreenCanvas(...size);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no canvas");
  await image.decode();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, ...size);
  pen.fillStyle = `rgb(0 0 0 / ${shade ?? 0})`;
  pen.fillRect(0, 0, ...size);
  const pixels = pen.getImageData(0, 0, ...size).data;
  if (raw) return { size, data: new Uint8Array(pixels) };
  // A canvas gives every PNG an alpha channel, by which matrixc would take it for transparent.
  const isJpeg = !lossless && isOpaque(pixels);
  const saved = await canvas.convertToBlob({
    type: isJpeg ? "image/jpeg" : "image/png",
    quality,
  });
  return { size, type: saved.type, data: new Uint8Array(await saved.arrayBuffer()) };
}

// In an `<img>`, an SVG runs no script and fetches nothing.
function load(blob: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = URL.createObjectURL(blob);
  }).finally(() => URL.revokeObjectURL(image.src));
}

function isOpaque(pixels: Uint8ClampedArray): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return false;
  return true;
}

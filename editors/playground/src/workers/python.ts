// A worker that runs Python, on a copy of the game's files.

import { gunzipSync, unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { Asset, FromWorker, Painted, Painting, Runtime, Solved, ToWorker } from "../protocol";

declare const RUNTIME: Runtime;
/** Pyodide insists on a list of its own packages, of which we use none. */
declare const LOCK: string;

const GAME = "/game";
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const CACHE = `${SITE_PACKAGES}/matrixc-cache`;
const RESULTS = `${CACHE}/results`;
const SETTING_UP = `
import gc, sys
sys.path.remove("")  # An author's file is never a module.
gc.set_threshold(200_000)  # Starting up makes many objects, and no garbage.
`;

const tell = (message: FromWorker) => postMessage(message);
const address = (asset: Asset) => new URL(asset.url, location.href).href;
const installed = new Set<Asset>();
const shared = new Set([".", ".."]);
const paintings = new Map<string, (painted: Painted | undefined) => void>();

/** Fetches the files that Python needs to start, and reports how far that has come. */
function fetchFirst(assets: Asset[]): Promise<Response>[] {
  const total = assets.reduce((sum, { bytes }) => sum + bytes, 0);
  let loaded = 0;
  return assets.map(async (asset) => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        loaded += chunk.length;
        tell({ kind: "loading", share: loaded / total });
        stream.enqueue(chunk);
      },
    });
    return fetched(asset, counter);
  });
}

async function fetched(asset: Asset, counter = new TransformStream()): Promise<Response> {
  const response = await fetch(address(asset));
  if (!response.ok) throw new Error(`${asset.url} could not be downloaded (${response.status})`);
  const body = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  // With this type, a browser compiles WebAssembly as it arrives.
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

function write({ FS }: PyodideAPI, path: string, content: string | Uint8Array): void {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

function unpack(python: PyodideAPI, part: Asset, zip: Uint8Array): void {
  installed.add(part);
  for (const [path, data] of Object.entries(unzipSync(zip))) {
    write(python, `${SITE_PACKAGES}/${path}`, data);
  }
}

/** The module `browser`, which python/browser.pyi describes. */
function browser(python: PyodideAPI): object {
  return {
    install(module: string): boolean {
      const part = RUNTIME.parts.find(({ modules }) => modules.includes(module));
      if (!part || installed.has(part)) return false;
      tell({ kind: "fetching", bytes: part.bytes });
      // An import cannot wait for a promise.
      const request = new XMLHttpRequest();
      request.open("GET", address(part), false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(`${part.url}: ${request.status}`);
      unpack(python, part, gunzipSync(new Uint8Array(request.response)));
      tell({ kind: "fetching", bytes: 0 });
      return true;
    },
    publish: (message: string) => tell({ kind: "language", message }),
    plain: (value: { toJs(options: object): unknown }) =>
      value.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false }),
    async graphviz() {
      const viz = await (await import("@viz-js/viz")).instance();
      return (dot: string) => viz.renderString(dot, { format: "svg" });
    },
    paint: (painting: Painting & { key: string }) =>
      new Promise((resolve) => {
        paintings.set(painting.key, resolve);
        tell({ kind: "paint", painting });
      }),
  };
}

async function start(): Promise<PyodideAPI> {
  const parts = RUNTIME.parts.filter(({ first }) => first);
  const [wasm, script, library, ...zips] = await Promise.all(
    fetchFirst([RUNTIME.python, RUNTIME.script, RUNTIME.library, ...parts]),
  );
  const contents = Promise.all(zips.map((zip) => zip.arrayBuffer()));
  // Pyodide has no setting for these two files but their addresses.
  const ours = new Map([
    ["pyodide.asm.wasm", wasm],
    ["python_stdlib.zip", library],
  ]);
  const usualFetch = fetch;
  self.fetch = async (url, options) =>
    ours.get(String(url).split("/").pop() ?? "") ?? usualFetch(url, options);
  const code = new Blob([(await script?.arrayBuffer()) ?? ""], { type: "text/javascript" });
  const python = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: (await import(URL.createObjectURL(code))).default,
    lockFileContents: LOCK,
    env: { HOME: GAME, MATRIXC_CACHE_DIR: CACHE },
  });
  python.runPython(SETTING_UP);
  const unpacked = await contents;
  for (const [at, part] of parts.entries())
    unpack(python, part, new Uint8Array(unpacked[at] ?? []));
  python.registerJsModule("browser", browser(python));
  python.pyimport("playground.boot");
  tell({ kind: "ready" });
  return python;
}

async function obey(message: ToWorker): Promise<void> {
  if (message.kind === "painted") return paintings.get(message.key)?.(message.painted);
  const python = await started;
  if (message.kind === "solved") {
    for (const [name, content] of message.solved) {
      shared.add(name);
      write(python, `${RESULTS}/${name}`, content);
    }
    return;
  }
  for (const path of message.remove) python.FS.unlink(`${GAME}/${path}`);
  for (const [path, content] of Object.entries(message.write)) {
    write(python, `${GAME}/${path}`, content);
  }
  const boot = python.pyimport("playground.boot");
  const outcome = await boot.call(message.operation, ...message.values);
  shareSolved(python);
  tell({ kind: "done", outcome });
}

function shareSolved({ FS }: PyodideAPI): void {
  FS.mkdirTree(RESULTS);
  const names = FS.readdir(RESULTS).filter((name: string) => !shared.has(name));
  for (const name of names) shared.add(name);
  const read = (name: string): Solved[number] => [name, FS.readFile(`${RESULTS}/${name}`)];
  if (names.length) tell({ kind: "solved", solved: names.map(read) });
}

const crashed = (error: unknown) => tell({ kind: "crashed", why: String(error) });
const started = start();
started.catch(crashed);
addEventListener("message", ({ data }) => obey(data).catch(crashed));
addEventListener("unhandledrejection", ({ reason }) => crashed(reason));

// Nothing else tells the page when the browser ends a worker.
const lock = `worker ${Math.random()}`;
navigator.locks
  ?.request(lock, () => new Promise(() => tell({ kind: "alive", lock })))
  .catch(() => {});

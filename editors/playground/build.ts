// Builds the site into dist/. All but its page and its service worker are named for their content.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { unzipSync } from "fflate";
import { loadPyodide, version } from "pyodide";
import { licences } from "./licences";
import { steps, topics } from "./manual";
import type { Asset, Example, Part, Runtime, Site } from "./src/protocol";

const [REPO, WORK, DIST] = [resolve("../.."), resolve(".work"), resolve("dist")];
const PYTHON = process.env.PYTHON ?? "python3";
const SITE_PACKAGES = "/lib/python3.14/site-packages";
/** The parts that only PDFs need. */
const HEAVY = ["typst", "fontpkg_fira_sans_condensed", "pypdf", "pypdfium2"];
const FONTS = ["Regular", "Italic", "SemiBold", "ExtraBold"];

const text = (path: string) => fs.readFileSync(path, "utf8");
const lines = (path: string) =>
  text(path)
    .split("\n")
    .filter((line) => /^\w/.test(line));
const below = (folder: string) =>
  (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((path) => fs.statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll("\\", "/"))
    .sort();

function digest(...contents: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 10);
}

function write(path: string, content: string | Uint8Array): void {
  fs.mkdirSync(dirname(join(DIST, path)), { recursive: true });
  fs.writeFileSync(join(DIST, path), content);
}

/** Writes a file into assets/, compressed, since not every host would do that. */
function asset(path: string): Asset {
  const content = fs.readFileSync(path);
  const url = `${basename(path, extname(path))}-${digest(content)}.bin`;
  const kept = join(WORK, url);
  if (!fs.existsSync(kept)) fs.writeFileSync(kept, gzipSync(content, { level: 9 }));
  write(`assets/${url}`, fs.readFileSync(kept));
  return { url, bytes: fs.statSync(kept).size };
}

/** Returns the folder of the wheels, with a new one of matrixc. */
function wheels(): string {
  const pins = lines(join(REPO, "constraints.txt"));
  const wanted = lines("requirements.txt").map(
    (line) => pins.find((pin) => pin.startsWith(`${line}==`)) ?? line,
  );
  const folder = join(WORK, digest(...wanted, text("python/pack.py"), version));
  const pip = (...words: string[]) =>
    execFileSync(PYTHON, ["-m", "pip", "--quiet", ...words, "--no-deps"], { stdio: "inherit" });
  if (!fs.existsSync(join(folder, "whole"))) {
    // Of a wheel for Linux, only the Python is used.
    const platforms = ["pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"];
    const target = ["--python-version=3.14", ...platforms.map((each) => `--platform=${each}`)];
    pip("download", ...target, "--dest", folder, ...wanted);
    fs.writeFileSync(join(folder, "whole"), "");
  }
  pip("wheel", "--wheel-dir", folder, REPO);
  return folder;
}

async function runtime(wheelFolder: string): Promise<Runtime & { heavy: Part[] }> {
  const packed = join(WORK, "packed");
  fs.rmSync(packed, { recursive: true, force: true });
  fs.mkdirSync(join(packed, "parts"), { recursive: true });
  const env = { MATRIXC_CACHE_DIR: `${SITE_PACKAGES}/matrixc-cache`, PYTHONHASHSEED: "0" };
  const python = await loadPyodide({ env });
  python.mountNodeFS("/wheels", wheelFolder);
  python.mountNodeFS("/packed", packed);
  python.mountNodeFS("/python", resolve("python"));
  const ignore = () => false;
  python.registerJsModule("browser", { install: ignore, publish: ignore, plain: ignore });
  const listed = await python.runPythonAsync(`${text("python/pack.py")}\nawait pack()`);
  const parts = Object.entries<Omit<Part, keyof Asset>>(JSON.parse(listed)).map(([name, part]) => ({
    ...part,
    ...asset(join(packed, "parts", `${name}.zip`)),
  }));
  return {
    python: asset("node_modules/pyodide/pyodide.asm.wasm"),
    script: asset("node_modules/pyodide/pyodide.asm.mjs"),
    library: asset(join(packed, "library.zip")),
    parts,
    heavy: parts.filter(({ modules }) => modules.some((name) => HEAVY.includes(name))),
  };
}

/** Bundles one entry, and returns its path in dist/. */
async function bundle(entry: string, defined: object, options: BuildOptions = {}): Promise<string> {
  const define = Object.entries(defined).map(([name, value]) => [name, JSON.stringify(value)]);
  const { metafile } = await build({
    entryPoints: [entry],
    outdir: join(DIST, "assets"),
    entryNames: "[name]-[hash]",
    define: Object.fromEntries(define),
    external: ["node:*", "ws"],
    loader: { ".woff2": "file", ".woff": "empty" },
    format: "esm",
    target: "es2024",
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: "warning",
    ...options,
  });
  const [path = ""] =
    Object.entries(metafile?.outputs ?? {}).find(([, o]) => o.entryPoint === entry) ?? [];
  return relative(DIST, path).replaceAll("\\", "/");
}

/** Writes what the preview's pages ask for, and returns its folder. */
async function previewFiles(wheelFolder: string): Promise<string> {
  const files = new Map<string, Uint8Array>([
    ["frame.html", fs.readFileSync("src/frame/frame.html")],
  ]);
  const scripts = join(REPO, "compiler/matrixc/web/static");
  for (const name of below(scripts))
    files.set(`static/${name}`, fs.readFileSync(join(scripts, name)));
  files.set("static/host.js", fs.readFileSync("src/frame/host.js"));
  const wheel = below(wheelFolder).find((name) => /^fontpkg.*whl$/.test(name)) ?? "";
  for (const [path, font] of Object.entries(unzipSync(fs.readFileSync(join(wheelFolder, wheel))))) {
    const style = /-(\w+)\.ttf$/.exec(path)?.[1] ?? "";
    if (FONTS.includes(style)) files.set(`static/${style}.ttf`, font);
  }
  const folder = `assets/pages-${digest(...files.values())}`;
  for (const [path, content] of files) write(`${folder}/${path}`, content);
  return folder;
}

function examples(): Example[] {
  type Listed = Pick<Example, "name" | "about"> & {
    hint: string;
    from: string;
    files?: string;
    as?: string;
  };
  return (JSON.parse(text("examples/examples.json")) as Listed[]).map(
    ({ from, files, as, hint, ...told }) => {
      const example: Example = { ...told, steps: steps(hint), texts: {}, binaries: {} };
      for (const path of below(join(REPO, from)).filter((each) => each.endsWith(files ?? ""))) {
        const content = fs.readFileSync(join(REPO, from, path));
        if (/\.(png|jpe?g|svg|[ot]tf)$/.test(path))
          example.binaries[path] = content.toString("base64");
        else example.texts[as ?? path] = content.toString();
      }
      return example;
    },
  );
}

fs.rmSync(DIST, { recursive: true, force: true });
const wheelFolder = wheels();
const { heavy, ...RUNTIME } = await runtime(wheelFolder);
const { info } = JSON.parse(text("node_modules/pyodide/pyodide-lock.json"));
const LOCK = JSON.stringify({ info, packages: {} });
const pages = await previewFiles(wheelFolder);
const SITE: Site = {
  worker: await bundle("src/workers/python.ts", { RUNTIME, LOCK }, { splitting: true }),
  frame: `${pages}/frame.html`,
  examples: examples(),
  topics: topics(),
  heavy: heavy.map(({ url, bytes }) => ({ url: `assets/${url}`, bytes })),
};
const main = await bundle("src/main.ts", { SITE });
const style = await bundle("src/style.css", {});
const large = SITE.heavy.map(({ url }) => url);
const FILES = { light: below(DIST).filter((path) => !large.includes(path)), heavy: large };
await bundle(
  "src/workers/offline.ts",
  { FILES },
  { outdir: DIST, entryNames: "[name]", format: "iife" },
);
write("index.html", text("src/index.html").replace("main.js", main).replace("style.css", style));
write("licences.txt", `\ufeff${licences(wheelFolder)}`);

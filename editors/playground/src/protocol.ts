// What the page, its workers and the build say to each other.

export type Content = string | Uint8Array<ArrayBuffer>;
export type Files = Record<string, Content>;

export interface Brought {
  files: Files;
  notes: string[];
}

export interface Served {
  /** Where the request ended up. */
  link: string;
  status: number;
  text: string;
  policy: string;
  /** The file of the character that the page is about. */
  file?: string;
}

export interface Download {
  name: string;
  content: Uint8Array<ArrayBuffer>;
  note?: string;
}

/** The functions of python/playground, by module and name. */
export interface Operations {
  "language.receive"(message: string): void;
  "pages.show"(game: string, link: string, form?: string): Served;
  "pages.download"(link: string): Download;
  "printing.make"(path: string): Download;
  "printing.virtual_tabletop"(): Download;
  "printing.tabletop_simulator"(place: string): Download;
  "files.new_sheet"(name: string): Brought;
  "files.new_cards"(name: string): Brought;
  "files.new_page"(title: string, game: string): Brought;
  "files.new_settings"(title: string): Brought;
  "files.bring_in"(name: string, content: Uint8Array): Brought;
  "files.path_for"(path: string, text: string): string;
}

/** A picture to measure or, given a `size`, to draw. */
export interface Painting {
  /** Under which the result is kept. */
  key?: string;
  data: Uint8Array<ArrayBuffer>;
  type: string;
  size?: [number, number];
  lossless?: boolean;
  quality?: number;
  /** Asks for four bytes a pixel, in place of a file. */
  raw?: boolean;
  /** How much black to lay over it, from 0 to 1. */
  shade?: number;
}

export interface Painted {
  size: [number, number];
  data?: Uint8Array<ArrayBuffer>;
  type?: string;
}

export type Outcome = { value: unknown } | { refusal: string };

/** Files of matrixc's cache of solved pairings, by name. */
export type Solved = [string, Uint8Array][];

export type ToWorker =
  | { kind: "call"; operation: string; values: unknown[]; write: Files; remove: string[] }
  | { kind: "solved"; solved: Solved }
  | { kind: "painted"; key: string; painted: Painted | undefined };

export type FromWorker =
  /** The worker holds this lock for as long as it lives. */
  | { kind: "alive"; lock: string }
  | { kind: "loading"; share: number }
  | { kind: "fetching"; bytes: number }
  | { kind: "ready" }
  | { kind: "solved"; solved: Solved }
  | { kind: "done"; outcome: Outcome }
  | { kind: "crashed"; why: string }
  | { kind: "language"; message: string }
  | { kind: "paint"; painting: Painting & { key: string } };

/** A file of the site. Its name changes when its content does. */
export interface Asset {
  url: string;
  bytes: number;
}

export interface Part extends Asset {
  modules: string[];
  /** Whether the language server needs it to start. */
  first: boolean;
}

export interface Runtime {
  python: Asset;
  script: Asset;
  library: Asset;
  parts: Part[];
}

/** A game as JSON. Links hold it, so fields may be added, and none changed. */
export interface Packed {
  name: string;
  texts: Record<string, string>;
  /** Pictures and fonts, in base 64. */
  binaries: Record<string, string>;
}

export interface Example extends Packed {
  about: string;
  /** What to try, in HTML. */
  steps: string[];
}

/** A part of the manual, about the files that end in `suffix`. */
export interface Topic {
  suffix: string;
  name: string;
  html: string;
}

export interface Site {
  worker: string;
  frame: string;
  examples: Example[];
  topics: Topic[];
  /** The large parts, which are downloaded only when they are used or asked for. */
  heavy: Asset[];
}

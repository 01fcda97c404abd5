// The page's end of a worker: a queue of calls, with the game's files sent ahead of each.

import { paint } from "./paint";
import type { Files, FromWorker, Operations, Solved, ToWorker } from "./protocol";
import type { Saved } from "./store";

/** Something that the author can put right. Its message is for them. */
export class Refusal extends Error {}

export class Crash extends Error {}

export interface Options {
  url: string;
  files(): Saved[];
  /** How long a call may take before the worker is taken to hang. */
  seconds?: number;
  hear?(message: FromWorker): void;
  onCrash?(why: string, hasHung: boolean): void;
}

interface Call {
  operation: string;
  values: unknown[];
  /** The files as they were when the call was made. */
  files: Saved[];
  signal: AbortSignal | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

// Starting again takes about this long, so an unwanted call that ends sooner is left to end.
const SECONDS_TO_ABANDON = 3;

/** What any worker has solved, so that no other, nor a new start, solves it again. */
const solved: Solved = [];

export class Python {
  private worker: Worker | undefined;
  private isReady = false;
  private waiting: Call[] = [];
  private running: Call | undefined;
  private watchdog = 0;
  /** The revision of each file that the worker has. */
  private sent = new Map<string, string>();
  private solvedSent = 0;

  constructor(private readonly options: Options) {}

  start(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(this.options.url, { type: "module" });
    worker.onmessage = ({ data }) => worker === this.worker && this.hear(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.crash(worker, event.message ?? "it could not be downloaded");
    };
    this.worker = worker;
    return worker;
  }

  call<Name extends keyof Operations>(
    operation: Name,
    values: Parameters<Operations[Name]>,
    signal?: AbortSignal,
  ): Promise<ReturnType<Operations[Name]>> {
    return new Promise((resolve, reject) => {
      const files = this.options.files();
      const call: Call = {
        operation,
        values,
        files,
        signal,
        resolve: resolve as Call["resolve"],
        reject,
      };
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => this.abandon(call));
      this.waiting.push(call);
      this.next();
    });
  }

  private next(): void {
    this.waiting = this.waiting.filter(({ signal }) => !signal?.aborted);
    if (this.running || !this.waiting.length) return;
    const worker = this.start();
    this.running = this.isReady ? this.waiting.shift() : undefined;
    if (!this.running) return;
    const { operation, values, files } = this.running;
    const news = solved.slice(this.solvedSent);
    this.solvedSent = solved.length;
    if (news.length) worker.postMessage({ kind: "solved", solved: news } satisfies ToWorker);
    worker.postMessage({
      kind: "call",
      operation,
      values,
      ...this.changes(files),
    } satisfies ToWorker);
    this.watch(worker);
  }

  private watch(worker: Worker): void {
    const { seconds } = this.options;
    clearTimeout(this.watchdog);
    if (!seconds || !this.running) return;
    const why = `it gave no answer in ${seconds} seconds`;
    this.watchdog = window.setTimeout(() => this.crash(worker, why, true), 1000 * seconds);
  }

  private changes(files: Saved[]): { write: Files; remove: string[] } {
    const had = this.sent;
    const has = new Map(files.map(({ path, id }) => [path, id]));
    const fresh = files.filter(({ path, id }) => had.get(path) !== id);
    this.sent = has;
    return {
      write: Object.fromEntries(fresh.map(({ path, content }) => [path, content])),
      remove: [...had.keys()].filter((path) => has.get(path) !== had.get(path)),
    };
  }

  private hear(worker: Worker, message: FromWorker): void {
    this.options.hear?.(message);
    if (message.kind === "done") {
      const { outcome } = message;
      if ("refusal" in outcome) this.running?.reject(new Refusal(outcome.refusal));
      else this.running?.resolve(outcome.value);
      this.running = undefined;
      clearTimeout(this.watchdog);
      this.next();
    } else if (message.kind === "solved") {
      for (const each of message.solved) solved.push(each);
    } else if (message.kind === "ready") {
      this.isReady = true;
      this.next();
    } else if (message.kind === "fetching") {
      // A slow connection is no hang.
      if (message.bytes) clearTimeout(this.watchdog);
      else this.watch(worker);
    } else if (message.kind === "paint") {
      const { key } = message.painting;
      paint(message.painting).then((painted) =>
        worker.postMessage({ kind: "painted", key, painted } satisfies ToWorker),
      );
    } else if (message.kind === "alive") {
      navigator.locks.request(message.lock, () => this.crash(worker, "the browser ended it"));
    } else if (message.kind === "crashed") {
      this.crash(worker, message.why);
    }
  }

  private abandon(call: Call): void {
    call.reject(call.signal?.reason);
    // Only a worker that nothing times can be held up for long, and it keeps no state.
    if (this.options.seconds) return;
    setTimeout(() => {
      if (this.running !== call) return;
      this.stop();
      this.next();
    }, 1000 * SECONDS_TO_ABANDON);
  }

  private crash(worker: Worker, why: string, hasHung = false): void {
    if (worker !== this.worker) return;
    console.warn(`A worker has stopped: ${why}`);
    const reason = why.trim().split("\n").pop() ?? "";
    for (const call of [this.running, ...this.waiting.splice(0)]) call?.reject(new Crash(reason));
    this.stop();
    this.options.onCrash?.(reason, hasHung);
  }

  private stop(): void {
    this.worker?.terminate();
    clearTimeout(this.watchdog);
    this.worker = this.running = undefined;
    this.isReady = false;
    this.sent = new Map();
    this.solvedSent = 0;
  }
}

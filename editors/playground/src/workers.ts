// The three workers that run Python. With these apart, no PDF or search holds up a diagnostic.

import { byId } from "./dom";
import { notify } from "./notices";
import { showStatus } from "./panels";
import type { FromWorker } from "./protocol";
import { Python } from "./python";
import type { Saved } from "./store";

const MOST_CRASHES_A_MINUTE = 3;
const LARGE_BYTES = 2e6;

export interface Hooks {
  files(): Saved[];
  hearLanguage(message: string): void;
  restartChecker(): void;
  restartPages(): void;
}

export class Workers {
  /** Runs the language server. */
  readonly checker: Python;
  /** Makes the preview's pages. */
  readonly pages: Python;
  /** Does whatever takes seconds. */
  readonly errands: Python;
  private readonly stopped = new Set<() => void>();

  constructor(url: string, { files, hearLanguage, restartChecker, restartPages }: Hooks) {
    const hear = (message: FromWorker) =>
      message.kind === "language" ? hearLanguage(message.message) : showLoading(message);
    this.checker = new Python({ url, files, seconds: 60, hear, onCrash: this.on(restartChecker) });
    this.pages = new Python({ url, files, seconds: 120, onCrash: this.on(restartPages) });
    this.errands = new Python({ url, files, hear: showFetching });
  }

  /** Gives another chance to any that kept crashing. */
  resume(): void {
    for (const restart of this.stopped) restart();
    this.stopped.clear();
  }

  private on(restart: () => void): (why: string, hasHung: boolean) => void {
    let crashes: number[] = [];
    let notice: HTMLElement | undefined;
    return (why, hasHung) => {
      crashes = [...crashes.filter((time) => Date.now() - time < 60_000), Date.now()];
      if (crashes.length < MOST_CRASHES_A_MINUTE && !hasHung) return restart();
      this.stopped.add(restart);
      showStatus("matrixc has stopped", "error");
      notice?.remove();
      const words = `the compiler has stopped (${why}). Your files are safe, and you can go on typing`;
      notice = notify(words, { isError: true, action: ["Try again", () => this.resume()] });
    };
  }
}

function showLoading(message: FromWorker): void {
  const progress = byId<HTMLProgressElement>("progress");
  if (message.kind === "loading") progress.value = message.share;
  if (message.kind === "ready") progress.removeAttribute("value");
}

function showFetching(message: FromWorker): void {
  const notice = document.querySelector(".notice.working p");
  if (message.kind !== "fetching" || !notice) return;
  const size = `Loading a part of ${Math.round(message.bytes / 1e6)} MB, this once.`;
  notice.setAttribute("data-detail", message.bytes > LARGE_BYTES ? size : "");
}

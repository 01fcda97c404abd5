// The preview's pages in a frame. Their links, forms and requests go to Python, not to a server.

import { element } from "./dom";
import { complain } from "./notices";
import type { Served } from "./protocol";
import { Crash } from "./python";

/** What src/frame/host.js passes on to the page's scripts. */
export interface FrameHost {
  html: string;
  kept: unknown;
  fetchPart(link: string, options?: Asking): Promise<{ status: number; text: string }>;
  fetchPage(options?: Asking): Promise<string>;
  reload(kept: unknown): void;
  followSaves(shown: Element, onSave: () => void): void;
}

export interface Asking {
  body?: URLSearchParams;
  signal?: AbortSignal;
}

export interface Suggested {
  path: string;
  was: string;
  text: string;
}

export interface Hooks {
  serve(link: string, form?: string, signal?: AbortSignal): Promise<Served>;
  download(link: string): void;
  apply(suggested: Suggested[]): void;
  goToLine(path: string, line: number): void;
  /** A link or a form has led to this page. */
  onLed(page: Served): void;
  onLoad(page: Document): void;
}

const PAUSE_MS = 250;

export class Preview {
  private link = "";
  private frame: HTMLIFrameElement | undefined;
  /** Ends whatever the page that is being left has asked for. */
  private visit = new AbortController();
  private onSave: (() => void) | undefined;
  private isStale = false;
  private timer = 0;

  constructor(
    private readonly pane: HTMLElement,
    private readonly url: string,
    private readonly hooks: Hooks,
  ) {}

  /** Shows a file's character or cards, whatever they come to be called. */
  showFile(path: string): void {
    this.go(`./file?${new URLSearchParams({ path })}`);
  }

  showLink(link: string): void {
    this.go(link);
  }

  showAgain(): void {
    if (this.link) this.go(this.link);
  }

  changed(): void {
    this.isStale = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.catchUp(), PAUSE_MS);
  }

  private catchUp(): void {
    if (!this.isStale || !this.onSave) return;
    this.isStale = false;
    this.onSave();
  }

  private async go(link: string, options: { form?: string; kept?: unknown; byHand?: true } = {}) {
    this.visit.abort();
    const visit = new AbortController();
    [this.visit, this.onSave, this.isStale] = [visit, undefined, false];
    if (!options.form) this.link = link;
    this.pane.ariaBusy = "true";
    try {
      const served = await this.hooks.serve(link, options.form, visit.signal);
      if (!link.startsWith("./file?")) this.link = served.link;
      if (options.byHand) this.hooks.onLed(served);
      this.load(served, this.hostFor(served, visit.signal, options.kept), options.byHand);
    } catch (error) {
      if (visit.signal.aborted || error instanceof Crash) return;
      complain(error);
      this.pane.ariaBusy = "false";
      [this.onSave, this.isStale] = [() => this.showAgain(), false];
    }
  }

  private hostFor({ policy, text }: Served, left: AbortSignal, kept: unknown): FrameHost {
    const fetchPart = (link: string, { body, signal }: Asking = {}) =>
      this.hooks.serve(link, body?.toString(), AbortSignal.any([left, signal ?? left]));
    return {
      html: `<meta http-equiv="Content-Security-Policy" content="${policy}">${text}`,
      kept,
      fetchPart,
      fetchPage: async (options) => (await fetchPart(this.link, options)).text,
      reload: (state) => this.go(this.link, { kept: state }),
      followSaves: (_, onSave) => {
        if (left.aborted) return;
        this.onSave = onSave;
        this.catchUp();
      },
    };
  }

  /** The old page stays in view until the new one has loaded. */
  private load(served: Served, host: FrameHost, takesFocus = false): void {
    const visit = this.visit.signal;
    const frame = element("iframe", { src: this.url, title: "Preview", className: "loading" });
    frame.onload = () => {
      const page = frame.contentDocument;
      if (visit.aborted || !page) return frame.remove();
      this.frame?.remove();
      this.frame = frame;
      frame.className = served.link.startsWith("./duels/") ? "duel" : "";
      this.pane.ariaBusy = "false";
      page.defaultView?.addEventListener("click", (event) => this.click(event));
      page.defaultView?.addEventListener("submit", (event) => this.submit(event));
      this.hooks.onLoad(page);
      if (takesFocus && document.activeElement !== frame) frame.focus();
      if (served.link.includes("#")) page.getElementById("problems")?.scrollIntoView();
    };
    this.pane.append(Object.assign(frame, { host }));
  }

  private click(event: MouseEvent): void {
    const target = (event.target as Element).closest<HTMLElement>(
      "a[href], [data-apply], [data-line]",
    );
    if (!target || event.defaultPrevented) return;
    event.preventDefault();
    const link = target.getAttribute("href");
    const { apply = "", path = "", line } = target.dataset;
    if (line) this.hooks.goToLine(path, Number(line));
    else if (link === null) this.hooks.apply(JSON.parse(apply));
    else if (link.startsWith("#"))
      target.ownerDocument.getElementById(link.slice(1))?.scrollIntoView();
    else if (link.includes("/pdf?")) this.hooks.download(link);
    else this.go(link, { byHand: true });
  }

  private submit(event: SubmitEvent): void {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented) return;
    event.preventDefault();
    const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [
      name,
      `${value}`,
    ]);
    const action = form.getAttribute("action");
    if (action) this.go(action, { form: `${new URLSearchParams(fields)}`, byHand: true });
  }
}

// Telling the author what has happened, at the foot of the page.

import { button, byId, element, sentence, withCode } from "./dom";
import { Crash, Refusal } from "./python";

const SECONDS_SHOWN = 12;
const MOST_NOTICES = 3;

export interface Notice {
  action?: [label: string, act: () => unknown];
  /** It is shown until it is closed. */
  stays?: boolean;
  isError?: boolean;
}

export function notify(lines: string | string[], { action, stays, isError }: Notice = {}) {
  const texts = [lines].flat().map((line) => element("p", {}, ...withCode(sentence(line))));
  const notice = element("div", { className: isError ? "notice error" : "notice" });
  const act = () => {
    notice.remove();
    Promise.resolve().then(action?.[1]).catch(complain);
  };
  notice.append(element("div", {}, ...texts));
  if (action) notice.append(button(action[0], act));
  notice.append(button("×", () => notice.remove(), "Close"));
  const notices = byId("notices");
  for (const old of [...notices.children].slice(0, 1 - MOST_NOTICES)) old.remove();
  notices.append(notice);
  notices.scrollTop = notice.offsetTop;
  if (!stays && !isError) setTimeout(() => notice.remove(), 1000 * SECONDS_SHOWN);
  return notice;
}

export function explanation(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const why = error instanceof Error ? error.message : String(error);
  const what = error instanceof Crash ? "the compiler stopped" : "that did not work";
  return `${what} (${why}). Your files are safe, so try again`;
}

export function complain(error: unknown, about = ""): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(about + explanation(error), { isError: true });
}

/** Shows a notice, with a button to cancel, for as long as some work takes. */
export function working<Result>(what: string, work: (signal: AbortSignal) => Promise<Result>) {
  const control = new AbortController();
  const notice = notify(what, { stays: true, action: ["Cancel", () => control.abort()] });
  notice.classList.add("working");
  return work(control.signal).finally(() => notice.remove());
}

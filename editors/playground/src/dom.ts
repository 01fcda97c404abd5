// Making elements, notices and questions. Text only ever goes in as text.

import { Crash, Refusal } from "./python";

type Child = Node | string | false | undefined;

export function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(label: string, onclick: () => unknown, ariaLabel = label): HTMLElement {
  return element("button", { type: "button", className: "small", onclick, ariaLabel }, label);
}

/** Sets whatever a message has in backticks as code. */
export function withCode(message: string): Child[] {
  return message.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?…]$/.test(words) ? "" : ".");
}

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
    action?.[1]();
  };
  notice.append(element("div", {}, ...texts));
  if (action) notice.append(button(action[0], act));
  notice.append(button("×", () => notice.remove(), "Close"));
  const notices = byId("notices");
  for (const old of [...notices.children].slice(0, 1 - MOST_NOTICES)) old.remove();
  notices.append(notice);
  if (!stays && !isError) setTimeout(() => notice.remove(), 1000 * SECONDS_SHOWN);
  return notice;
}

export function explanation(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const why = error instanceof Error ? error.message : String(error);
  const what = error instanceof Crash ? "matrixc stopped" : "that did not work";
  return `${what} (${why}). Your files are safe, so try again`;
}

export function complain(error: unknown, about = ""): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(about + explanation(error), { isError: true });
}

/** Asks for a line of text until `use` takes it without throwing, or the author gives up. */
export function ask(
  question: { title: string; label: string; verb: string; value?: string },
  use: (answer: string) => unknown,
): void {
  const dialog = byId<HTMLDialogElement>("ask");
  const [input, submit] = [byId<HTMLInputElement>("answer"), byId<HTMLButtonElement>("ask-verb")];
  byId("ask-title").textContent = question.title;
  byId("ask-label").textContent = question.label;
  byId("ask-fault").textContent = "";
  submit.textContent = question.verb;
  input.value = question.value ?? "";
  byId("ask-form").onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await use(input.value.trim());
      dialog.close();
    } catch (error) {
      const fault = element("span", {}, ...withCode(sentence(explanation(error))));
      byId("ask-fault").replaceChildren(fault);
      input.focus();
    }
    submit.disabled = false;
  };
  dialog.showModal();
  input.select();
}

export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Dialogs: one that shows anything, one that offers choices, and one that asks for a name.

import { byId, element, sentence, withCode } from "./dom";
import { complain, explanation } from "./notices";

export type Choice = [title: string, about: string, act: () => unknown];

export function showDialog(title: string, ...content: HTMLElement[]): void {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...content);
  byId<HTMLDialogElement>("dialog").showModal();
}

/** Returns a handler that closes the dialog, and then acts. */
export const closing = (act: () => unknown) => () => {
  byId<HTMLDialogElement>("dialog").close();
  Promise.resolve().then(act).catch(complain);
};

export function choose(title: string, choices: Choice[], note?: string): void {
  const buttons = choices.map(([name, about, act]) => {
    const words = [element("b", {}, name), element("span", {}, about)];
    return element("button", { className: "choice", onclick: closing(act) }, ...words);
  });
  showDialog(title, ...buttons, ...(note ? [element("p", { className: "muted" }, note)] : []));
  buttons[0]?.focus();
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

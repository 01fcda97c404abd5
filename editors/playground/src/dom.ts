// Making elements. Text only ever goes in as text.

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

export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

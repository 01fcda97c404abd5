// Bringing the page up to date in place, which keeps its scroll position, focus and open panels.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function showPage(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const page = fresh.getElementById("page");
  if (!page) throw new Error(html);
  document.title = fresh.title;
  patch(document.querySelector("head style"), fresh.querySelector("head style"));
  patch(document.getElementById("page"), page);
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.source ?? ""}`;

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // A part that is fetched later keeps what it has until then.
  if (old.dataset.source || old.isEqualNode(fresh)) return;
  const chosen = old.nodeName === "SELECT" ? old.value : null;
  if (old.nodeName === "DETAILS") fresh.open = old.open;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  if (chosen !== null && [...old.options].some(({ value }) => value === chosen)) old.value = chosen;
}

function patchChildren(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((child, at) => {
    if (!had[at]) old.append(child);
    else if (keyOf(had[at]) === keyOf(child)) patch(had[at], child);
    else had[at].replaceWith(child);
  });
  for (const child of had.slice(wanted.length)) child.remove();
}

// Showing each save, and fetching the parts of a page that are slow to make.

import { fetchPage, fetchPart, followSaves } from "./host.js";
import { $$, showPage } from "./patch.js";

let fetching = new AbortController();

const setOffline = (offline) => document.body.classList.toggle("offline", offline);
const failed = (error) => error.name === "AbortError" || setOffline(true);

async function fill(part, signal) {
  const { status, text } = await fetchPart(part.dataset.source, { signal });
  // No content, or a whole page: another save has overtaken this one, and its news is on the way.
  if (status !== 200 || text.startsWith("<!doctype")) return;
  if (part.filledWith !== text) part.innerHTML = part.filledWith = text;
  else for (const said of $$("[role=status]", part)) said.textContent = "";
  part.removeAttribute("aria-busy");
}

function fillParts({ signal }) {
  for (const part of $$("[data-source]")) fill(part, signal).catch(failed);
}

async function refresh() {
  fetching.abort();
  const mine = (fetching = new AbortController());
  for (const part of $$("[data-source]")) part.setAttribute("aria-busy", "true");
  showPage(await fetchPage({ signal: mine.signal }));
  fillParts(mine);
}

async function copy(button) {
  const said = button.nextElementSibling;
  // Pasting a sheet from an earlier save would erase what has been written since.
  if (button.closest("[aria-busy], .offline")) {
    said.textContent = "Not copied: this suggestion may be older than your file.";
    return;
  }
  said.textContent = await navigator.clipboard.writeText(JSON.parse(button.dataset.copy)).then(
    () => `Copied. ${button.dataset.advice}`,
    () => "The browser would not let this page copy.",
  );
}

addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
// The bar's link goes to the list of every problem, unless this page shows all that it counts.
addEventListener("click", (event) => {
  const { severity, count } = event.target.closest(".state a")?.dataset ?? {};
  if (severity && $$(`.diagnostic.${severity}`).length >= Number(count)) {
    event.preventDefault();
    scrollTo({ top: 0 });
  }
});
// Back can bring a page out of the browser's memory, from before a duel was opened.
addEventListener("pageshow", ({ persisted }) => persisted && refresh().catch(failed));
followSaves(document.getElementById("page"), () => refresh().catch(failed), setOffline);
fillParts(fetching);

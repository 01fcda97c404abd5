// Following saves, and fetching the parts of a page that are slow to make.

import { fetchText, showPage } from "./patch.js";

let saves;
let fetching = new AbortController();

const version = () => document.getElementById("page").dataset.version;
const setOffline = (offline) => document.body.classList.toggle("offline", offline);
const failed = (error) => error.name === "AbortError" || setOffline(true);

async function fill(part, signal) {
  part.setAttribute("aria-busy", "true");
  const { response, text } = await fetchText(part.dataset.source, { signal });
  // No content, or a whole page: another save has overtaken this one, and its news is on the way.
  if (response.status !== 200 || text.startsWith("<!doctype")) return;
  if (part.filledWith !== text) part.innerHTML = part.filledWith = text;
  part.removeAttribute("aria-busy");
}

function fillParts({ signal }) {
  for (const part of document.querySelectorAll("[data-source]")) fill(part, signal).catch(failed);
}

async function refresh() {
  fetching.abort();
  const mine = (fetching = new AbortController());
  const { response, text } = await fetchText(location.href, { signal: mine.signal });
  // The character has been renamed.
  if (response.redirected) history.replaceState(null, "", response.url);
  showPage(text);
  fillParts(mine);
}

// A browser allows few connections to one server, so a tab that is out of sight gives up its own.
function listen() {
  saves?.close();
  if (document.hidden) return;
  saves = new EventSource("/saves");
  saves.onerror = () => setOffline(true);
  saves.onmessage = ({ data }) => {
    setOffline(false);
    if (data !== version()) refresh().catch(failed);
  };
}

// The bar's link goes to the list of every problem, unless this page has some of its own.
addEventListener("click", (event) => {
  if (event.target.matches(".state a") && document.querySelector(".diagnostic")) {
    event.preventDefault();
    scrollTo({ top: 0 });
  }
});
document.addEventListener("visibilitychange", listen);
listen();
fillParts(fetching);

// Keeping "Play a match" at the latest save, with the same two characters on the table.

import { fetchPage, followSaves, kept, reload } from "./host.js";
import { $ } from "./patch.js";

const bar = $("#preview");
const names = JSON.parse(bar.dataset.names);
const { first, second, mode } = $("#pick").elements;
let isOutdated = false;

// A match that has begun is never interrupted: new sheets wait for the next one.
function takeNewSheets() {
  const hasBegun = $("#story li") !== null;
  $("#outdated").hidden = !(isOutdated && hasBegun);
  if (!isOutdated || hasBegun) return;
  reload({ pair: [first, second].map((side) => names[side.selectedIndex][0]), mode: mode.value });
}

async function catchUp() {
  const fresh = new DOMParser().parseFromString(await fetchPage(), "text/html");
  const now = fresh.querySelector("#preview");
  isOutdated = bar.dataset.characters !== now.dataset.characters;
  bar.dataset.version = now.dataset.version;
  bar.replaceChildren(...now.childNodes);
  takeNewSheets();
}

const placeOf = (key) => names.findIndex((had) => had.includes(key));
// A character's Play button names the first fighter, who then meets the first of the others.
const asked = placeOf(bar.dataset.first);
if (kept || asked > 0) {
  const places = kept?.pair.map(placeOf) ?? [asked, 0];
  [first, second].forEach((side, at) => {
    if (places[at] >= 0) side.selectedIndex = places[at];
  });
  if (kept) mode.value = kept.mode;
  $("#pick").dispatchEvent(new Event("change"));
}
// These run after the page's own listeners, which have cleared the table by then.
$("#pick").addEventListener("change", takeNewSheets);
$("#restart").addEventListener("click", takeNewSheets);
followSaves(bar, () => catchUp().catch(() => {}));

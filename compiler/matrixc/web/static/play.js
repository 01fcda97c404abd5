// Keeping "Play a match" at the latest save, with the same two characters on the table.

import { fetchPage, followSaves, kept, reload } from "./host.js";
import { $, $$ } from "./patch.js";

const picked = () => $$("#pick option:checked, #pick input:checked");
const nameOf = (choice) => (choice.name ? choice.value : `${choice.parentNode.name} ${choice.text}`);

async function catchUp() {
  const fresh = new DOMParser().parseFromString(await fetchPage(), "text/html");
  const [was, now] = [$("#preview"), fresh.querySelector("#preview")];
  // A match goes on through a save that leaves its characters as they were.
  if (was.dataset.characters === now.dataset.characters) {
    was.dataset.version = now.dataset.version;
    return was.replaceChildren(...now.childNodes);
  }
  reload(picked().map(nameOf));
}

if (kept) {
  for (const choice of $$("#pick option, #pick input")) {
    if (kept.includes(nameOf(choice))) choice.selected = choice.checked = true;
  }
  $("#pick").dispatchEvent(new Event("change"));
}
followSaves($("#preview"), () => catchUp().catch(() => {}));

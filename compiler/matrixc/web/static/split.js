// Splitting the pool between Move, Attack and Block. A box that the player has set never changes.

import { $, $$ } from "./patch.js";

const entered = new WeakSet();
let lastKey = "";

const boxes = () => $$(".share input");
const pool = () => Number($(".split").dataset.pool);
const held = (box) => Math.max(0, Math.trunc(box.value) || 0);
const total = (some) => some.reduce((sum, box) => sum + held(box), 0);

// The boxes that have not been set share what is left. Move keeps its first offer while it can.
function enter(changed) {
  entered.add(changed);
  const open = boxes().filter((box) => !entered.has(box));
  let left = Math.max(0, pool() - total(boxes().filter((box) => entered.has(box))));
  open.forEach((box, at) => {
    const keeps = box.name === "move" && open.length > 1;
    box.value = keeps ? Math.min(box.defaultValue, left) : Math.ceil(left / (open.length - at));
    left -= held(box);
  });
  draw();
}

function draw() {
  for (const box of boxes()) {
    $$(".pips i + i", box.parentNode).forEach((pip, at) => pip.classList.toggle("on", at < held(box)));
  }
  const spare = pool() - total(boxes());
  $(".confirm").disabled = spare < 0;
  $("output").value = spare < 0 ? `${-spare} too many` : spare ? `${spare} held back` : "";
}

function set(box, dice) {
  box.value = dice;
  enter(box);
}

// No pool has a hundred dice, so `453` in the first box is 4, 5 and 3.
function type(box) {
  const digits = box.value;
  if (box !== boxes()[0] || !/^\d{3}$/.test(digits)) return enter(box);
  boxes().forEach((each, at) => set(each, digits[at]));
  boxes().at(-1).focus();
}

addEventListener("input", ({ target }) => target.matches(".share input") && type(target));
addEventListener("focusin", ({ target }) => target.matches(".share input") && target.select());
addEventListener("click", ({ target }) => {
  if (target.matches(".share input")) target.select();
  if (!target.matches(".pips i")) return;
  set(target.closest(".share").querySelector("input"), target.dataset.count);
  $(".confirm").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  if (!$(".split") || $(":popover-open") || event.ctrlKey || event.metaKey) return;
  const at = boxes().indexOf(event.target);
  if (at < 0) {
    if (/^\d$/.test(event.key)) boxes()[0].focus();
  } else if (/^[ ,./]$/.test(event.key)) {
    event.preventDefault();
    // In `4, 5, 3` the comma has already moved on, so the space must not.
    if (/^\d$/.test(lastKey)) boxes()[at + 1]?.focus();
  }
  if (event.key !== "Shift") lastKey = event.key;
});

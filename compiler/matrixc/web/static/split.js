// Splitting the pool between Move, Attack and Block. A box that the player has set never changes.

import { $, $$ } from "./patch.js";

const entered = new WeakSet();
let lastKey = "";
// What has been typed while the next question is on its way.
let early = "";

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

function keepForLater(event) {
  if (event.key === "Backspace") early = early.slice(0, -1);
  else if (/^\d$/.test(event.key)) early += event.key;
  else if (/^([ ,./]|Tab)$/.test(event.key)) early += early && " ";
  else return;
  event.preventDefault();
}

// Enters what was typed early, if a split has `arrived`. The player still has to see it and confirm.
export function typeAhead(arrived) {
  const typed = early;
  early = "";
  if (!typed || !arrived || !$(".split")) return;
  typed.split(/ +/, 3).forEach((digits, at) => {
    const box = boxes()[at];
    box.focus();
    if (!digits) return;
    // Only a change of value puts the caret at the end, where the next digit belongs.
    box.value = "";
    box.value = digits;
    type(box);
  });
  lastKey = typed.at(-1);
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
  if ($(":popover-open") || event.ctrlKey || event.metaKey) return;
  if ($("#question[aria-busy]")) return keepForLater(event);
  if (!$(".split")) return;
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

// Sending the player's answers without leaving the page. The server decides what is legal.

import { fetchPage } from "./host.js";
import { $, $$, showPage } from "./patch.js";
import { typeAhead } from "./split.js";

const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
let lastClick = null;
let answeringClick = null;

async function answer(event) {
  const form = event.target;
  if (!form.dataset.phase) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  answeringClick = lastClick;
  // A browser takes `2.0` and `1e1` for whole numbers.
  for (const box of $$(".share input")) box.value = box.valueAsNumber;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  try {
    showPage(await fetchPage({ method: "POST", body }));
    document.body.classList.remove("offline");
    settle();
  } catch {
    document.body.classList.add("offline");
  }
  form.removeAttribute("aria-busy");
  typeAhead(!form.isConnected);
}

// The second half of a double click or tap would land on the next question, unseen.
// Not every browser counts taps in `detail`.
function dropSecondTap(event) {
  const first = answeringClick;
  const soon = first && (event.detail > 1 || event.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds);
  if (soon && event.detail && Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_TAP.pixels) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    // A click that a key made has no `detail`.
    [lastClick, answeringClick] = [event.detail ? event : null, null];
  }
}

// Puts the keyboard, and the eye, where the next answer is to be given.
function settle() {
  // On a touch screen, a box with the focus would bring up a keyboard over the arena.
  const box = matchMedia("(pointer: coarse)").matches ? null : $(".share input");
  (box ?? $("#question .confirm") ?? $(".prompt"))?.focus({ preventScroll: true });
  centre($(".figure-token.mine") ?? $(".board .hex"));
  $(".log")?.scrollTo({ top: 0 });
  $(".question")?.scrollIntoView({ block: "nearest" });
}

// An arena too large for its window scrolls.
function centre(figure) {
  const frame = figure?.closest(".window");
  if (!frame) return;
  // Its style says where it is going; its offset would say where it is on the way.
  const { offsetWidth, offsetHeight } = figure.offsetParent;
  const [x, y] = [figure.style.left, figure.style.top].map((percent) => parseFloat(percent) / 100);
  frame.scrollTo(x * offsetWidth - frame.clientWidth / 2, y * offsetHeight - frame.clientHeight / 2);
}

function chooseCard(card) {
  for (const other of $$(`[data-box="${card.dataset.box}"]`)) if (other !== card) other.checked = false;
  const count = $$(".held :checked").length;
  $(".confirm").textContent = `Lay ${count || "no"} card${count > 1 ? "s" : ""}`;
}

// The arrow keys go to the nearest lit hex that way.
function stepTo(from, [across, down]) {
  const origin = from.getBoundingClientRect();
  const ahead = $$(".board .hex").flatMap((hex) => {
    const { x, y } = hex.getBoundingClientRect();
    const [dx, dy] = [x - origin.x, y - origin.y];
    const [along, aside] = [dx * across + dy * down, Math.abs(dx * down + dy * across)];
    return along > 1 ? [{ hex, cost: along + 2 * aside }] : [];
  });
  ahead.sort((a, b) => a.cost - b.cost)[0]?.hex.focus();
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

addEventListener("submit", answer);
for (const type of ["mousedown", "click"]) addEventListener(type, dropSecondTap, { capture: true });
addEventListener("input", ({ target }) => {
  if (target.matches(".held input")) chooseCard(target);
});
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const hex = event.target.matches(".hex") ? event.target : null;
  if (!ARROWS[event.key] || !(hex || (event.target.matches(".prompt") && $(".board .hex")))) return;
  event.preventDefault();
  hex ? stepTo(hex, ARROWS[event.key]) : $(".board .hex").focus();
});
settle();

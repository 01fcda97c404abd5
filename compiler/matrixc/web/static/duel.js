// Sending the player's answers without leaving the page. The server decides what is legal.

import { fetchText, showPage } from "./patch.js";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

async function answer(event) {
  const form = event.target;
  if (!form.dataset.phase) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  // A browser takes `2.0` and `1e1` for whole numbers.
  for (const box of $$(".share input")) box.value = box.valueAsNumber;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  try {
    showPage((await fetchText(location.href, { method: "POST", body })).text);
    document.body.classList.remove("offline");
    settle();
  } catch {
    document.body.classList.add("offline");
  }
  form.removeAttribute("aria-busy");
}

// Puts the keyboard, and the eye, where the next answer is to be given.
function settle() {
  ($("#question .confirm") ?? $(".prompt"))?.focus({ preventScroll: true });
  centre($(".figure-token.first") ?? $(".hex"));
  $(".log")?.scrollTo({ top: 0 });
  ($(".hex") ? $(".arena") : $(".question"))?.scrollIntoView({ block: "nearest", behavior: "smooth" });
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

// Dice that are put in one box come first from the spare ones, and then from the fullest box.
function share(changed, dice) {
  const pool = Number($(".split").dataset.pool);
  const boxes = $$(".share input");
  const held = (box) => Math.max(0, Math.trunc(box.value) || 0);
  const spare = () => boxes.reduce((left, box) => left - held(box), pool);
  if (dice !== held(changed) || dice > pool) changed.value = Math.min(dice, pool);
  while (spare() < 0) {
    const [fullest] = boxes.filter((box) => box !== changed).sort((a, b) => held(b) - held(a));
    fullest.value = held(fullest) - 1;
  }
  for (const box of boxes) {
    $$(".pips i", box.parentNode).forEach((pip, at) => pip.classList.toggle("on", at < held(box)));
  }
  $("output").value = spare() ? `${spare()} not used` : "";
}

function clickPip(pip) {
  const box = pip.closest(".share").querySelector("input");
  const dice = Number(pip.dataset.count);
  share(box, dice === Number(box.value) ? dice - 1 : dice);
}

function chooseCard(card) {
  for (const other of $$(`[data-box="${card.dataset.box}"]`)) if (other !== card) other.checked = false;
  const count = $$(".held :checked").length;
  $(".confirm").textContent = `Lay ${count || "no"} card${count > 1 ? "s" : ""}`;
}

// The arrow keys go to the nearest lit hex that way.
function stepTo(from, [across, down]) {
  const origin = from.getBoundingClientRect();
  const ahead = $$(".hex").flatMap((hex) => {
    const { x, y } = hex.getBoundingClientRect();
    const [dx, dy] = [x - origin.x, y - origin.y];
    const [along, aside] = [dx * across + dy * down, Math.abs(dx * down + dy * across)];
    return along > 1 ? [{ hex, cost: along + 2 * aside }] : [];
  });
  ahead.sort((a, b) => a.cost - b.cost)[0]?.hex.focus();
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

addEventListener("submit", answer);
addEventListener("click", (event) => {
  if (event.target.matches(".pips i")) clickPip(event.target);
  // The second click of a double click would answer the next question, unseen.
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});
addEventListener("input", ({ target }) => {
  if (target.matches(".share input")) share(target, Math.max(0, Math.trunc(target.value) || 0));
  if (target.matches(".held input")) chooseCard(target);
});
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const hex = event.target.matches(".hex") ? event.target : null;
  if (!ARROWS[event.key] || !(hex || (event.target.matches(".prompt") && $(".hex")))) return;
  event.preventDefault();
  hex ? stepTo(hex, ARROWS[event.key]) : $(".hex").focus();
});
settle();

// What the player can do.

const RUN_MS = 1200;
const KEYS = { r: "#roll", l: "#run", e: "#skip", n: "#restart" };

const pick = $("#pick").elements;
let match;
let running = null;

// Leaves only the kinds of match that both sheets have a column for, and says why.
function settleMode(fighters) {
  const lacks = new Set();
  for (const choice of pick.mode) {
    const unable = Object.values(fighters).filter(({ sheets }) => !sheets[choice.value]);
    choice.disabled = unable.length > 0;
    for (const { name } of unable) lacks.add(`${name} has no “${choice.dataset.column}” column`);
  }
  const open = [...pick.mode].filter((choice) => !choice.disabled);
  const chosen = open.find((choice) => choice.checked) ?? open[0];
  const result = chosen
    ? `so this match is ${chosen.dataset.phrase}`
    : "so these two cannot meet. Pick another pair";
  $("#notice").textContent = lacks.size ? `${[...lacks].join(" and ")}, ${result}.` : "";
  if (chosen) chosen.checked = true;
  return chosen?.value;
}

function begin() {
  pause();
  const fighters = Object.fromEntries(SIDES.map((side) => [side, game.characters[pick[side].value]]));
  const mode = settleMode(fighters);
  $("main").hidden = !mode;
  if (!mode) return;
  match = new Match(fighters, mode);
  for (const side of SIDES) laySheet(match, side);
  update();
}

function update() {
  if (match.winner) pause();
  show(match);
  // Roll keeps the focus at the end, and does nothing, so that one press too many loses nothing.
  $("#roll").textContent = match.winner ? "Match over" : "Roll";
  $("#roll").setAttribute("aria-disabled", !!match.winner);
  $("#roll").className = `button primary ${match.winner ?? match.toRoll}`;
  $("#restart").textContent = match.winner ? "Play again" : "Start again";
  $("#restart").className = `button ${match.winner ? "primary" : "quiet"}`;
  const stranded = match.winner && document.activeElement.matches("#run, #skip, #own *");
  for (const control of [$("#run"), $("#skip"), ...$("#own").elements]) control.disabled = !!match.winner;
  if (stranded) $("#roll").focus({ preventScroll: true });
  $("#typed").placeholder = match.dice.results.split(",")[0];
  $("#refusal").textContent = "";
}

function roll() {
  match.throwDice();
  update();
}

function pause() {
  clearInterval(running);
  running = null;
  $("#run").textContent = "Let it run";
}

function run() {
  running = setInterval(roll, RUN_MS);
  $("#run").textContent = "Pause";
  roll();
}

function skip() {
  pause();
  for (let left = game.maxRolls; left && !match.winner; left--) match.throwDice();
  update();
}

function useTyped(event) {
  event.preventDefault();
  pause();
  const typed = $("#typed").value.normalize("NFKC").trim();
  const { label, results, spellings } = match.dice;
  if (/^\d+$/.test(typed) && match.play(spellings[typed] ?? Number(typed))) {
    $("#typed").value = "";
    return update();
  }
  $("#refusal").textContent = `Type one number, the result of ${label}: ${results}.`;
  $("#typed").select();
}

$("#pick").addEventListener("change", begin);
$("#restart").addEventListener("click", begin);
$("#skip").addEventListener("click", skip);
$("#own").addEventListener("submit", useTyped);
$("#run").addEventListener("click", () => (running ? pause() : run()));
$("#roll").addEventListener("click", () => {
  pause();
  if (!match.winner) roll();
});
// On a phone the buttons float over the sheet, until the page is scrolled past its heading.
$("#controls").addEventListener("click", () => $(".pane").scrollIntoView({ block: "nearest" }));
addEventListener("keydown", (event) => {
  const taken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, #typed");
  const control = KEYS[event.key?.toLowerCase()];
  if (control && !taken && !event.repeat && !$("main").hidden) $(control).click();
});
addEventListener("resize", () => match && SIDES.forEach((side) => placeCoin(match, side)));
begin();

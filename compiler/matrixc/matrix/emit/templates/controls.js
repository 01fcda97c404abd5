// What the player can do.

const RUN_MS = 1200;
const KEYS = { r: "#roll", l: "#run", e: "#skip", n: "#restart", y: "#yes", x: "#no" };

const pick = $("#pick").elements;
let match;
let odds;
let running = null;
let isSkipping = false;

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

function choosePair() {
  pause();
  odds?.abandon();
  const fighters = Object.fromEntries(SIDES.map((side) => [side, game.characters[pick[side].value]]));
  const mode = settleMode(fighters);
  const routines = mode && routinesFor(pick.first.value, pick.second.value, mode);
  $("main").hidden = !routines;
  if (mode && !routines) $("#notice").textContent = "This page had no room for these two. Build one with fewer characters.";
  if (!routines) return;
  match = { fighters, mode, program: new Program(routines) };
  odds = new Odds(match.program, update);
  begin();
}

function begin() {
  pause();
  isSkipping = false;
  match = new Match(match.fighters, match.mode, match.program);
  $("#story").start = 0;
  $("#story").replaceChildren();
  $("main").classList.toggle("has-rules", !SIDES.every((side) => game.basic[[match.mode, pick[side].value]] >= 0));
  for (const side of SIDES) {
    laySheet(match, side);
    $(`#${side} .chooser`).hidden = !match.hasChoices(side);
  }
  update();
}

const isAsking = () => !!match.pause?.question && !isSkipping && $(`#${match.waitingFor} select`).value === "person";

// The computer answers once it has worked out how. To skip, it also throws, and answers for both.
function playComputer() {
  for (let left = game.maxRolls; left && match.pause && !isAsking(); ) {
    if (match.pause.question) {
      if (odds.status === "working") return;
      match.answer(odds.answer(match.state));
    } else if (isSkipping && match.pause.dice) {
      match.news = [];
      match.throwDice();
      left--;
    } else break;
  }
  isSkipping = false;
}

function update() {
  playComputer();
  const { isOver, pause: next } = match;
  const [asking, focused] = [isAsking(), document.activeElement];
  if (isOver) pause();
  show(match, odds);
  // Roll keeps the focus at the end, and does nothing, so that one press too many loses nothing.
  $("#roll").textContent = isOver ? "Match over" : next.question ? "Thinking…" : "Roll";
  $("#roll").setAttribute("aria-disabled", !next?.dice);
  $("#roll").className = `button primary ${match.winner ?? match.waitingFor ?? ""}`;
  $("#restart").textContent = isOver ? "Play again" : "Start again";
  $("#restart").className = `button ${isOver ? "primary" : "quiet"}`;
  $("#controls").className = asking ? `asking ${match.waitingFor}` : "";
  $("#question").textContent = asking ? next.question : "";
  for (const control of [$("#run"), $("#skip"), ...$("#own").elements]) control.disabled = isOver;
  // A question takes the focus itself, so that a press too many is no answer.
  if (focused.matches("#controls *, #own *") && (focused.disabled || !focused.offsetParent)) {
    $(asking ? "#question" : "#roll").focus({ preventScroll: true });
  }
  $("#typed").placeholder = asking ? "yes or no" : (next?.dice?.totals.split(",")[0] ?? "");
  $("#typed").inputMode = next?.results.some(({ doubles }) => doubles) || next?.dice?.groups.length > 1 ? "text" : "numeric";
  $("#refusal").textContent = "";
}

function reply(move) {
  match.news = [];
  move();
  update();
}

function roll() {
  if (match.pause?.dice) reply(() => match.throwDice());
}

function answer(yes) {
  if (isAsking()) reply(() => match.answer(yes));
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
  isSkipping = true;
  update();
}

// Plays what was typed, or returns why it cannot.
function playTyped(typed) {
  if (isAsking()) return /^(y|yes|n|no)$/.test(typed) ? answer(typed[0] === "y") : "Type yes or no.";
  if (!match.pause.dice) return "There are no dice to roll just now.";
  const { label, totals, example } = match.pause.dice;
  // Percentile dice show 100 as 00.
  const numbers = /^\d+( *\+ *\d+)*$/.test(typed) ? typed.match(/\d+/g).map((n) => (n === "00" ? 100 : Number(n))) : [];
  const { length } = match.entries(numbers);
  if (length === 1) return reply(() => match.play(numbers));
  return length ? `It matters how they fell: type each die, as in ${example}.` : `Type one number, the result of ${label}: ${totals}.`;
}

function useTyped(event) {
  event.preventDefault();
  pause();
  const refusal = playTyped($("#typed").value.normalize("NFKC").trim().toLowerCase());
  if (!refusal) return ($("#typed").value = "");
  $("#refusal").textContent = refusal;
  $("#typed").select();
}

$("#pick").addEventListener("change", choosePair);
$("#restart").addEventListener("click", begin);
$("#yes").addEventListener("click", () => answer(true));
$("#no").addEventListener("click", () => answer(false));
for (const chooser of document.querySelectorAll(".chooser")) chooser.addEventListener("change", update);
$("#skip").addEventListener("click", skip);
$("#own").addEventListener("submit", useTyped);
$("#run").addEventListener("click", () => (running ? pause() : run()));
$("#roll").addEventListener("click", () => {
  pause();
  roll();
});
// On a phone the buttons float over the sheet, until the page is scrolled past its heading.
$("#controls").addEventListener("click", () => $(".pane").scrollIntoView({ block: "nearest" }));
addEventListener("keydown", (event) => {
  const taken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, #typed");
  const control = KEYS[event.key?.toLowerCase()];
  if (control && !taken && !event.repeat && !$("main").hidden) $(control).click();
});
addEventListener("resize", () => !$("main").hidden && SIDES.forEach((side) => placeCoin(match, side)));
choosePair();

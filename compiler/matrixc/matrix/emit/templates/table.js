// Drawing a match: the sheets and their coins, the dice, the odds and the story.

const LONGEST_STORY = 500;
const LOOK_AT_ROW_MS = 650;
const MOST_PIPS = 6;

const $ = (selector, within = document) => within.querySelector(selector);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
let following;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const printedSheet = (match, side) => $(`#sheet-${game.characters.indexOf(match.fighters[side])}`).content.cloneNode(true);

function adopt(side, printed) {
  // In a mirror match the same sheet is on the table twice.
  for (const set of printed.querySelectorAll(".set")) set.id = `${side}-${set.id}`;
  for (const link of printed.querySelectorAll("a")) link.removeAttribute("href");
  return printed;
}

function laySheet(match, side) {
  const sheet = adopt(side, printedSheet(match, side));
  $(".sheet", sheet).append(element("span", "token"));
  $(`#${side} .face`).replaceChildren(...sheet.querySelectorAll(".portrait"));
  $(`#${side} .pane`).replaceChildren(sheet);
  $(`#${side} header h2`).textContent = match.name(side);
}

// A set that the other lends joins the sheet when it is first needed.
function setOnSheet(match, side, name) {
  const find = () => document.getElementById(`${side}-set-${name}`);
  if (!find()) {
    const band = element("div", "band lent");
    const set = printedSheet(match, OTHER[side]).getElementById(`set-${name}`);
    // On the lender's sheet, it says that it is for the opponent.
    $(".how b", set)?.remove();
    band.append(element("p", "eyebrow", `Lent by ${match.name(OTHER[side])}`), set);
    $(`#${side} .token`).before(adopt(side, band));
  }
  return find();
}

function placeCoin(match, side) {
  const set = setOnSheet(match, side, match.coin(side));
  $(`#${side} .has-coin`)?.classList.remove("has-coin");
  set.classList.add("has-coin");
  const token = $(`#${side} .token`);
  // A new coin is hidden until it has a name, so it does not slide to its first set.
  token.style.translate = `${set.offsetLeft}px ${set.offsetTop}px`;
  token.textContent = $(".coin", set).dataset.name;
  $(`#${side} header p`).replaceChildren(element("span", "", "Coin on "), `set ${match.coin(side)}`);
}

// Scrolls to the top of the set, or as much further as it takes to show `row`.
function bringIntoView(side, set, row) {
  const pane = $(`#${side} .pane`);
  const origin = pane.getBoundingClientRect().top - pane.scrollTop;
  const top = set.getBoundingClientRect().top - origin - 12;
  const bottom = row ? row.getBoundingClientRect().bottom - origin + 12 : 0;
  pane.scrollTo({ top: Math.max(top, bottom - pane.clientHeight) });
}

function followCoins(match) {
  // While a row's effects are under way, it stays in view.
  if (match.row && !match.pause?.set) return;
  $("main").dataset.watch = match.waitingFor ?? "first";
  for (const side of SIDES) {
    const set = setOnSheet(match, side, match.coin(side));
    bringIntoView(side, set, $(".rolled", set));
  }
}

function gauge(name, held, most, className) {
  const shown = element("span", `held ${className}`);
  shown.title = `${name}: ${held} of ${most}`;
  shown.append(element("span", "name", name), element("b", "", most > MOST_PIPS ? `${held}/${most}` : held));
  for (let pip = 0; pip < most && most <= MOST_PIPS; pip++) shown.append(element("i", pip < held ? "full" : ""));
  return shown;
}

function showHoldings(match) {
  for (const side of SIDES) {
    const { lives } = match.fighters[side];
    const [left, lostTurn, bonus] = ["lives", "lostTurn", "bonus"].map((name) => match.held(side, game.variables[name]));
    const badge = (is, text) => (is && !match.isOver ? [element("span", "stunned", text)] : []);
    $(`#${side} .holdings`).replaceChildren(
      ...(lives > 1 ? [gauge("Lives", left, lives, "lives")] : []),
      ...match.counters(side).map(({ name, held, most }) => gauge(name, held, most, "counter")),
      ...badge(lostTurn, "Loses next turn"),
      ...badge(bonus, `Next roll ${bonus > 0 ? "+" : ""}${bonus}`),
    );
  }
}

function showSheets(match) {
  const last = match.row;
  for (const side of SIDES) {
    placeCoin(match, side);
    $(`#${side}`).classList.toggle("to-roll", (match.winner ?? match.waitingFor) === side);
  }
  clearTimeout(following);
  if (!last) return followCoins(match);
  const set = setOnSheet(match, last.side, last.set);
  const row = $(`[data-row="${last.row}"]`, set);
  $(`#${last.side} .rolled`)?.classList.remove("rolled");
  row.classList.add("rolled");
  $("main").dataset.watch = last.side;
  bringIntoView(last.side, set, row);
  following = setTimeout(followCoins, LOOK_AT_ROW_MS, match);
}

function whyNoOdds(match, { status }) {
  if (status === "working") return "Working out the odds…";
  if (status === "solved") return "This match may never end, or may take too long to measure.";
  const policy = SIDES.some((side) => match.hasChoices(side)) ? " The computer cannot play best, and always says yes." : "";
  return `This match has too many states to work out its odds here.${policy}`;
}

function showOdds(match, odds) {
  const chance = match.isOver ? [1, 0, 0.5][match.state[SEAT] - FIRST_WON] : odds.score(match.state);
  $("#odds").hidden = chance === null;
  $("#no-odds").hidden = chance !== null;
  $("#no-odds").textContent = whyNoOdds(match, odds);
  $("#odds span").textContent = `Chance to win${match.program.canDraw ? ", with a draw as half" : ""}`;
  if (chance === null) return;
  $("#odds").setAttribute("aria-valuenow", (100 * chance).toFixed(2));
  $("#odds .bar .first").style.width = `${100 * chance}%`;
  const first = Math.round(100 * chance);
  for (const [side, share] of [["first", first], ["second", 100 - first]]) {
    const open = match.isOver ? undefined : { 0: "<1", 100: ">99" }[share];
    $(`#odds > .${side}`).textContent = `${open ?? share}%`;
  }
}

function showDice(thrown) {
  const dice = (thrown?.numbers ?? ["?"]).map((face) => element("span", "die", face));
  for (const [at, die] of dice.entries()) if (thrown?.sides[at] === 6) die.dataset.pips = die.textContent;
  $("#dice").className = dice.length > 3 ? "many" : "";
  $("#dice").replaceChildren(...dice);
}

function comingUp(match) {
  const rolls = counted(match.rolls, "roll");
  if (match.isOver) {
    const result = match.winner ? `${match.name(match.winner)} wins` : "The match is a draw";
    return `${result}, after ${counted(match.turn, "turn")} and ${rolls}.`;
  }
  const { dice, set, purpose, question } = match.pause;
  const name = match.name(match.waitingFor);
  if (question) return `${name} has a choice.`;
  if (!dice) return "Every turn ends before anyone can roll.";
  const stalled = match.rolls >= game.maxRolls ? `No winner after ${rolls}. ` : "";
  return `${stalled}${name} to roll ${dice.label}${set ? ` in set\u00a0${set}` : match.fill(purpose, match.waitingFor)}.`;
}

function showCall(match) {
  const { thrown, news, row } = match;
  const eyebrow = thrown && `${match.name(thrown.by)} rolls ${row && thrown.set ? row.roll : thrown.total}`;
  if ($("#dice").thrown !== thrown) showDice(($("#dice").thrown = thrown));
  $("#call").className = `panel ${thrown?.by ?? "first"}`;
  $("#said .eyebrow").textContent = eyebrow ?? "Ready";
  $("#said .words").textContent = row ? row.cell.text || row.cell.instruction : thrown ? "" : "Both coins are down.";
  $("#said .next").className = match.isOver ? `next verdict ${match.winner ?? ""}` : "next muted";
  // As many of the latest sentences as fit the box. The story has them all.
  const said = news.slice(match.isOver ? -1 : 0).filter(({ isHeading }) => !isHeading).map(({ text }) => text);
  do $("#said .next").textContent = [...said, comingUp(match)].join(" ");
  while ($("#call").scrollHeight > $("#call").clientHeight && said.shift());
}

function storyLine(match, { by, set, roll, cell, before = [], said, turn, unpaid, overridden }, previous) {
  const line = element("li", by);
  line.classList.toggle("starts-turn", previous?.turn !== turn);
  const sentence = ({ text, isHeading }) => element("span", `consequence${isHeading ? " rule" : ""}`, text);
  line.append(...before.map(sentence));
  if (cell) {
    Object.assign(line.dataset, { by, set, roll, action: cell.action });
    const words = element("span", "words", cell.text);
    words.dir = "auto";
    const who = element("small", "", `${match.name(by)}, set ${set}`);
    const row = line.appendChild(element("div", overridden ? "row overridden" : "row"));
    row.append(element("b", "", roll), who, words, element("span", `action ${cell.action}`, cell.instruction));
    line.classList.toggle("unpaid", !!unpaid);
    if (cell.effects) row.append(element("span", "effects", cell.effects));
  }
  line.append(...said.map(sentence));
  return line;
}

function showStory(match) {
  const list = $("#story");
  const { story } = match;
  // The newest entry may have grown.
  const from = Math.max(list.start - 1, story.length - LONGEST_STORY, 0);
  list.firstChild?.remove();
  for (let at = from; at < story.length; at++) list.prepend(storyLine(match, story[at], story[at - 1]));
  while (list.children.length > Math.min(LONGEST_STORY, story.length)) list.lastChild.remove();
  list.start = story.length;
  list.scrollTop = 0;
}

function show(match, odds) {
  for (const draw of [showOdds, showHoldings, showCall, showStory, showSheets]) draw(match, odds);
}

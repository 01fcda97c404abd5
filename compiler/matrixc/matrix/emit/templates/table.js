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

function laySheet(match, side) {
  const sheet = $(`#sheet-${game.characters.indexOf(match.fighters[side])}`).content.cloneNode(true);
  // In a mirror match the same sheet is on the table twice.
  for (const set of sheet.querySelectorAll(".set")) set.id = `${side}-${set.id}`;
  for (const link of sheet.querySelectorAll("a")) link.removeAttribute("href");
  $(".sheet", sheet).append(element("span", "token"));
  $(`#${side} .pane`).replaceChildren(sheet);
  $(`#${side} h2`).textContent = match.name(side);
}

const setOnSheet = (side, name) => document.getElementById(`${side}-set-${name}`);

function placeCoin(match, side) {
  const set = setOnSheet(side, match.coin(side));
  $(`#${side} .has-coin`)?.classList.remove("has-coin");
  set.classList.add("has-coin");
  const token = $(`#${side} .token`);
  token.textContent = $(".coin", set).dataset.name;
  token.style.translate = `${set.offsetLeft}px ${set.offsetTop}px`;
  $(`#${side} header p`).textContent = `Coin on set ${match.coin(side)}`;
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
  const last = match.events.at(-1);
  $("main").dataset.watch = match.winner ? last.by : match.toRoll;
  for (const side of SIDES) {
    const set = setOnSheet(side, match.coin(side));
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
    const { lives, counters } = match.fighters[side];
    const held = match.held[side];
    $(`#${side} .holdings`).replaceChildren(
      ...(lives > 1 ? [gauge("Lives", held.get(game.variables.lives), lives, "lives")] : []),
      ...counters.map(([name, shown, most]) => gauge(shown, held.get(name), most, "counter")),
      ...(held.get(game.variables.lostTurn) && !match.winner ? [element("span", "stunned", "Loses next turn")] : []),
    );
  }
}

function showSheets(match) {
  const last = match.events.at(-1);
  for (const side of SIDES) {
    placeCoin(match, side);
    $(`#${side}`).classList.toggle("to-roll", (match.winner ?? match.toRoll) === side);
  }
  clearTimeout(following);
  if (!last) return followCoins(match);
  const set = setOnSheet(last.by, last.set);
  const row = $(`[data-row="${last.row}"]`, set);
  $(`#${last.by} .rolled`)?.classList.remove("rolled");
  row.classList.add("rolled");
  $("main").dataset.watch = last.by;
  bringIntoView(last.by, set, row);
  following = setTimeout(followCoins, LOOK_AT_ROW_MS, match);
}

function showOdds(match) {
  const chance = match.firstWins;
  $("#odds").hidden = chance === null;
  $("#no-odds").hidden = chance !== null;
  $("#no-odds").textContent = match.mayNeverEnd
    ? `This match may never end: each can keep sending the other back to ${game.start}.`
    : "This page has no running odds for these two.";
  if (chance === null) return;
  $("#odds").setAttribute("aria-valuenow", (100 * chance).toFixed(2));
  $("#odds .bar .first").style.width = `${100 * chance}%`;
  const first = Math.round(100 * chance);
  for (const [side, share] of [["first", first], ["second", 100 - first]]) {
    const open = match.winner ? undefined : { 0: "<1", 100: ">99" }[share];
    $(`#odds > .${side}`).textContent = `${open ?? share}%`;
  }
}

function showDice(last) {
  const faces = last?.faces.length ? last.faces : [last?.roll ?? "?"];
  const dice = faces.map((face) => element("span", "die", face));
  if (last?.faces.length && last.sides === 6) for (const die of dice) die.dataset.pips = die.textContent;
  $("#dice").className = dice.length > 3 ? "many" : "";
  $("#dice").replaceChildren(...dice);
}

function comingUp(match) {
  const rolls = counted(match.events.length, "roll");
  if (match.winner) {
    return `${match.name(match.winner)} wins, after ${counted(match.turn, "turn")} and ${rolls}.`;
  }
  const stalled = match.events.length >= game.maxRolls ? `No winner after ${rolls}. ` : "";
  const { toRoll } = match;
  return `${stalled}${match.name(toRoll)} to roll ${match.dice.label} in set\u00a0${match.coin(toRoll)}.`;
}

// What a roll did, beyond what its action says.
function consequence(match, { by, notes, next }) {
  const sentences = {
    unpaid: "Cannot pay: nothing happens, and the turn ends.",
    "lost life": `${match.name(next)} loses a life. Both coins go back to ${game.start}.`,
    "lost turn": `${match.name(OTHER[by])} loses a turn.`,
  };
  return notes.flatMap((note) => sentences[note] ?? []).join(" ");
}

function showCall(match) {
  const last = match.events.at(-1);
  showDice(last);
  $("#call").className = `panel ${last?.by ?? "first"}`;
  $("#said .eyebrow").textContent = last ? `${match.name(last.by)} rolls ${last.roll}` : "Ready";
  $("#said .words").textContent = last ? last.cell.text || last.cell.instruction : "Both coins are down.";
  $("#said .next").textContent = `${last ? consequence(match, last) : ""} ${comingUp(match)}`.trim();
  $("#said .next").className = match.winner ? `next verdict ${match.winner}` : "next muted";
}

function storyLine(match, event, before) {
  const { by, set, roll, cell, notes, turn } = event;
  const line = element("li", by);
  Object.assign(line.dataset, { by, set, roll, action: cell.action });
  line.classList.toggle("starts-turn", before?.turn !== turn);
  const words = element("span", "words", cell.text);
  words.dir = "auto";
  const who = element("small", "", `${match.name(by)}, set ${set}`);
  line.append(element("b", "", roll), who, words, element("span", `action ${cell.action}`, cell.instruction));
  line.classList.toggle("unpaid", notes.includes("unpaid"));
  for (const [className, text] of [["effects", cell.effects], ["consequence", consequence(match, event)]]) {
    if (text) line.append(element("span", className, text));
  }
  return line;
}

function showStory(match) {
  const story = $("#story");
  const { events } = match;
  for (let at = Math.max(story.start, events.length - LONGEST_STORY); at < events.length; at++) {
    story.prepend(storyLine(match, events[at], events[at - 1]));
  }
  while (story.children.length > Math.min(LONGEST_STORY, events.length)) story.lastChild.remove();
  story.start = events.length;
  story.scrollTop = 0;
}

function show(match) {
  for (const draw of [showOdds, showHoldings, showCall, showStory, showSheets]) draw(match);
}

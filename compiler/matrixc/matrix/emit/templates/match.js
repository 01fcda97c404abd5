// A match: its state, the replies that move it on, and its story.

const SIDES = ["first", "second"];
const OTHER = { first: "second", second: "first" };
const MOST_TURNS_WITHOUT_DICE = 100;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const sidesOf = (dice) => dice.groups.flatMap(({ sides }) => sides);

function totalsOf(dice, faces) {
  const left = [...faces];
  return dice.groups.map(({ sides, keep, isD66 }) => {
    const own = left.splice(0, sides.length);
    if (isD66) return 10 * own[0] + own[1];
    return sum(keep ? own.sort((a, b) => (b - a) * keep).slice(0, Math.abs(keep)) : own);
  });
}

class Match {
  // An entry of the story has the sentences that were `said`, and a `cell` if it is for a row.
  story = [];
  turn = 1;
  rolls = 0;
  // The last dice that were thrown.
  thrown = null;
  // The sentences since the last reply of a person.
  news = [];
  #row = null;
  #heading = "";
  #ending = null;

  constructor(fighters, mode, program) {
    Object.assign(this, { fighters, mode, program, state: [...program.start] });
    // A lent counter comes into play when it first changes.
    this.inPlay = new Set(SIDES.flatMap((side, seat) =>
      program.counters[seat].slice(0, fighters[side].counters).map(([name]) => this.#slot(side, name))));
    this.#startTurns();
  }

  name(side) {
    const { name } = this.fighters[side];
    const mirror = name === this.fighters[OTHER[side]].name;
    return mirror ? `${name} ${SIDES.indexOf(side) + 1}` : name;
  }

  get isOver() {
    return this.state[SEAT] >= FIRST_WON;
  }

  get winner() {
    return SIDES[this.state[SEAT] - FIRST_WON];
  }

  get pause() {
    return this.program.pauseOf(this.state);
  }

  // Who is to throw or to answer.
  get waitingFor() {
    return SIDES[this.pause?.seat];
  }

  hasChoices(side) {
    return this.program.pauses.flat().some((pause) => pause?.question && SIDES[pause.seat] === side);
  }

  #slot(side, name) {
    return this.program.slots[SIDES.indexOf(side)].get(name);
  }

  held(side, name) {
    return this.state[this.#slot(side, name)];
  }

  coin(side) {
    return this.program.sets[SIDES.indexOf(side)][this.held(side, game.variables.coin)];
  }

  counters(side) {
    return this.program.counters[SIDES.indexOf(side)]
      .map(([name, shown]) => [this.#slot(side, name), shown])
      .filter(([slot]) => this.inPlay.has(slot))
      .map(([slot, name]) => ({ name, held: this.state[slot], most: this.program.bounds[slot][1] }));
  }

  // Fills the blanks of one of the compiler's remarks.
  fill(words, side, now = 0, was = 0) {
    const blanks = { you: this.name(side), other: this.name(OTHER[side]), now, was, by: Math.abs(now - was) };
    return words.replace(/\[(you|other|now|was|by)\]/g, (_, blank) => blanks[blank]);
  }

  throwDice() {
    this.play(sidesOf(this.pause.dice).map((sides) => 1 + Math.floor(Math.random() * sides)));
  }

  // The labels to which some faces, or a total alone, may lead. They fit if there is just one.
  entries(numbers) {
    const { dice, results } = this.pause;
    let found = [];
    if (numbers.length === 1) found = results.filter(({ totals }) => sum(totals) === numbers[0]);
    else if (numbers.length === sidesOf(dice).length && sidesOf(dice).every((most, at) => numbers[at] > 0 && numbers[at] <= most)) {
      const shown = totalsOf(dice, numbers).join();
      found = results.filter(({ totals }) => totals.join() === shown);
      if (found.length > 1) found = found.filter(({ doubles }) => doubles === new Set(numbers).size < numbers.length);
    }
    return [...new Set(found.map(({ label }) => label))];
  }

  play(numbers) {
    const { dice, set } = this.pause;
    const sides = sidesOf(dice).length === numbers.length ? sidesOf(dice) : [];
    const total = numbers.length > 1 ? sum(totalsOf(dice, numbers)) : numbers[0];
    this.thrown = { numbers, sides, total, set, by: this.waitingFor };
    if (set) this.rolls++;
    this.#advance(this.entries(numbers)[0], total);
    this.#startTurns();
  }

  answer(yes) {
    this.#advance(this.pause.branches[Number(yes)], Number(yes));
    this.#startTurns();
  }

  // The start of a turn needs no reply.
  #startTurns() {
    for (let left = MOST_TURNS_WITHOUT_DICE; left && this.pause && !this.pause.dice && !this.pause.question; left--) {
      this.#advance(this.pause.branches[0], 0);
    }
  }

  #advance(label, now) {
    const { seat, remark } = this.pause;
    const [by, notes] = [SIDES[this.state[SEAT]], [{ seat, remark, now, was: 0 }]];
    this.program.run(this.state, label, (note) => notes.push(note));
    notes.forEach((note, at) => this.#tell(by, note, notes[at + 1]));
    // A counter that ends the match is shown where it ended, and not back at its start.
    if (this.isOver && this.#ending) this.state[this.#ending.slot] = this.#ending.now;
    this.state.forEach((held, slot) => held !== this.program.start[slot] && this.inPlay.add(slot));
  }

  #tell(by, note, following) {
    const { happening, now, was } = note;
    if (["row", "thrown", "new turn"].includes(happening)) this.#heading = "";
    if (happening === "new turn") [this.turn, this.#ending] = [this.turn + 1, null];
    if (happening === "counter ends") this.#ending = note;
    if (happening === "unpaid") this.#row.unpaid = true;
    if (note.overrides) this.#row.overridden = true;
    if (happening === "row") this.#follow(by, note);
    // The row's own line says as much.
    if (happening === "thrown" && following?.happening === "row" && now === was) return;
    const [same, more, less, title] = note.remark;
    const words = (now > was && more) || (now < was && less) || same;
    if (!words) return;
    const side = SIDES[note.seat];
    const heading = this.fill(title, side);
    const said = [{ text: this.fill(words, side, now, was) }];
    if (heading && heading !== this.#heading) said.unshift({ text: heading, isHeading: true });
    this.#heading = heading;
    const last = this.story.at(-1);
    if (last?.turn !== this.turn || (happening === "thrown" && last.cell)) this.story.push({ by, turn: this.turn, said: [] });
    this.story.at(-1).said.push(...said);
    this.news.push(...said);
  }

  // The row that a note names: who rolls it, on whose sheet it is, and its cell.
  #find(by, { now: roll, row: [whose, set, row] }) {
    const side = whose === "self" ? by : OTHER[by];
    const sheets = [side, OTHER[side]].flatMap((each) => this.fighters[each].sheets[this.mode]);
    const [, cells] = sheets.find(([name]) => name === set);
    return { by, side, set, row, roll, cell: game.cells[cells[row]] };
  }

  // What led up to a row joins its entry.
  #follow(by, note) {
    const last = this.story.at(-1);
    const before = last?.turn === this.turn && !last.cell ? this.story.pop().said : [];
    this.#row = { ...this.#find(by, note), turn: this.turn, before, said: [], number: this.rolls };
    this.story.push(this.#row);
  }

  // The row of the latest throw on a set. At a `may` before it, the one that follows a no.
  get row() {
    if (this.#row?.number === this.rolls) return this.#row;
    const state = [...this.state];
    let found;
    while (!found && this.program.pauseOf(state)?.question) {
      this.program.run(state, this.program.pauseOf(state).branches[0], (note) => (found ??= note.row && note));
    }
    return found && this.#find(SIDES[this.state[SEAT]], found);
  }
}

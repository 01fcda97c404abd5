// A match. The rules are in each fighter's routine, which the compiler wrote; this only runs them.

const game = JSON.parse(document.getElementById("game").textContent);
const SIDES = ["first", "second"];
const OTHER = { first: "second", second: "first" };

const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "at most": Math.min,
  "or more": (a, b) => a >= b,
  "or less": (a, b) => a <= b,
};

// Changes the variables of `held.self` and `held.other`, and returns who throws next or has won.
function runRoutine(instructions, label, held) {
  const value = (term) => {
    if (!Array.isArray(term)) return term;
    return term.length === 2 ? held[term[1]].get(term[0]) : OPERATIONS[term[1]](value(term[0]), value(term[2]));
  };
  const notes = [];
  for (;;) {
    const [kind, ...parts] = instructions[label];
    if (kind === "Stop") return { who: parts[0], wins: parts[1], notes };
    if (kind === "Assign") held[parts[0][1]].set(parts[0][0], value(parts[1]));
    if (kind === "Note") notes.push(parts[0]);
    label = kind === "Branch" && value(parts[0]) ? parts[1] : parts.at(-1);
  }
}

class Match {
  constructor(fighters, mode) {
    Object.assign(this, { fighters, mode, toRoll: "first", winner: null, events: [], turn: 1 });
    this.held = Object.fromEntries(SIDES.map((side) => [side, new Map(this.#sheet(side).start)]));
    // A pair that touches has tables of its own, from the side of the one listed earlier.
    this.order = [...SIDES].sort((one, other) => this.#index(one) - this.#index(other));
    this.tables = game.odds[mode].pairs[this.order.map((side) => this.#index(side))];
  }

  name(side) {
    const { name } = this.fighters[side];
    const mirror = name === this.fighters[OTHER[side]].name;
    return mirror ? `${name} ${SIDES.indexOf(side) + 1}` : name;
  }

  #index(side) {
    return game.characters.indexOf(this.fighters[side]);
  }

  #sheet(side) {
    return this.fighters[side].sheets[this.mode];
  }

  #key(side) {
    return [...this.held[side].values()].join();
  }

  set(side) {
    return this.#sheet(side).sets[this.held[side].get(game.variables.coin)];
  }

  coin(side) {
    return this.set(side).name;
  }

  get dice() {
    return game.dice[this.set(this.toRoll).dice];
  }

  // Null if the odds could not be worked out.
  get firstWins() {
    if (this.winner) return Number(this.winner === "first");
    return this.tables ? this.#chanceInTable() : this.#chanceInRace();
  }

  // Whether the table has no chance for this state, which means that the match may never end.
  get mayNeverEnd() {
    return !!this.tables && this.firstWins === null;
  }

  #chanceInTable() {
    const { keys, chances } = this.tables[this.order.indexOf(this.toRoll)];
    const [row, column] = this.order.map((side, seat) => keys[seat].indexOf(this.#key(side)));
    const [bytes, at] = [atob(chances), 2 * (row * keys[1].length + column)];
    const chance = (256 * bytes.charCodeAt(at) + bytes.charCodeAt(at + 1)) / game.certain;
    if (chance > 1) return null;
    return this.order[0] === "first" ? chance : 1 - chance;
  }

  #chanceInRace() {
    const vectors = (side) => game.odds[this.mode].races[this.#index(side)]?.[this.#key(side)];
    const [rolling, waiting] = [vectors(this.toRoll)?.[0], vectors(OTHER[this.toRoll])?.[1]];
    if (!rolling || !waiting) return null;
    const chance = rolling.reduce((sum, term, at) => sum + term * waiting[at], 0);
    return Math.min(1, Math.max(0, this.toRoll === "first" ? chance : 1 - chance));
  }

  throwDice() {
    const { sides, weights } = this.dice;
    const faces = weights.map(() => 1 + Math.floor(Math.random() * sides));
    return this.play(faces.reduce((sum, face, at) => sum + face * weights[at], 0), faces);
  }

  // False, and nothing changes, if the dice cannot show `roll`.
  play(roll, faces = []) {
    const by = this.toRoll;
    const { name: set, rows } = this.set(by);
    const row = rows.findIndex(([rolls]) => rolls.includes(roll));
    if (row < 0) return false;
    const [, cell, entry] = rows[row];
    const { sides } = this.dice;
    const held = { self: this.held[by], other: this.held[OTHER[by]] };
    const { who, wins, notes } = runRoutine(this.#sheet(by).instructions, entry, held);
    const next = who === "self" ? by : OTHER[by];
    this.events.push({ by, set, row, roll, faces, sides, cell: game.cells[cell], notes, next, turn: this.turn });
    this[wins ? "winner" : "toRoll"] = next;
    this.turn += notes.includes("new turn");
    return true;
  }
}

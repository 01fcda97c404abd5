// A match. The compiler has worked out where every roll leads; this only looks it up.

const game = JSON.parse(document.getElementById("game").textContent);
const SIDES = ["first", "second"];
const OTHER = { first: "second", second: "first" };

class Match {
  constructor(fighters, mode) {
    Object.assign(this, { fighters, mode, toRoll: "first", winner: null, events: [], turn: 1 });
    this.at = { first: 0, second: 0 };
    this.lives = { first: fighters.first.lives, second: fighters.second.lives };
    this.stunned = false;
    // A pair that touches has a table of its own, from the side of the one listed earlier.
    const index = (side) => game.characters.indexOf(fighters[side]);
    this.order = [...SIDES].sort((one, other) => index(one) - index(other));
    this.chances = game.pairs[mode][this.order.map(index)]?.map((tables) => tables.map((each) => atob(each)));
  }

  name(side) {
    const { name } = this.fighters[side];
    const mirror = name === this.fighters[OTHER[side]].name;
    return mirror ? `${name} ${SIDES.indexOf(side) + 1}` : name;
  }

  position(side) {
    return this.last?.[side] ?? this.fighters[side].sheets[this.mode].positions[this.at[side]];
  }

  coin(side) {
    return this.position(side).coin;
  }

  set(side) {
    return this.fighters[side].sheets[this.mode].sets[this.coin(side)];
  }

  get dice() {
    return game.dice[this.set(this.toRoll).dice];
  }

  // Null if the odds could not be worked out.
  get firstWins() {
    if (this.winner) return Number(this.winner === "first");
    return this.chances ? this.#chanceInTable() : this.#chanceInRace();
  }

  // Whether the table has no chance for this state, which means that the match may never end.
  get mayNeverEnd() {
    return !!this.chances && this.firstWins === null;
  }

  #chanceInTable() {
    let state = 0;
    for (const side of this.order) state = state * this.fighters[side].lives + this.lives[side] - 1;
    for (const side of this.order) state = state * this.fighters[side].sheets[this.mode].positions.length + this.at[side];
    const bytes = this.chances[this.order.indexOf(this.toRoll)][Number(this.stunned)];
    const chance = (256 * bytes.charCodeAt(2 * state) + bytes.charCodeAt(2 * state + 1)) / game.certain;
    if (chance > 1) return null;
    return this.order[0] === "first" ? chance : 1 - chance;
  }

  #chanceInRace() {
    const [roller, other] = [this.toRoll, OTHER[this.toRoll]].map((side) => this.position(side).odds);
    if (!roller || !other) return null;
    const chance = roller.rolling.reduce((sum, term, at) => sum + term * other.waiting[at], 0);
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
    const { rows } = this.set(by);
    const row = rows.findIndex(([rolls]) => rolls.includes(roll));
    if (row < 0) return false;
    const [, cell, kind] = rows[row];
    const [to, cue, paid, amounts] = this.position(by).moves[kind];
    const other = OTHER[by];
    const then = game.sequels[cue][4 * this.stunned + 2 * (this.lives[by] === 1) + (this.lives[other] === 1)];
    const { sides } = this.dice;
    this.events.push({ by, set: this.coin(by), row, roll, faces, sides, cell: game.cells[cell], paid, then, turn: this.turn });
    if (then.won !== null) this.winner = then.won ? by : other;
    // Nobody rolls from the position after the last blow, so it may not be listed.
    if (this.winner) this.last = { [by]: { ...this.position(by), amounts } };
    this.at[by] = to;
    if (then.home[1]) this.at[other] = this.position(other).home;
    [by, other].forEach((side, at) => (this.lives[side] -= then.lives_lost[at]));
    this.stunned = then.stunned;
    this.turn += then.new_turn;
    if (then.swaps) this.toRoll = other;
    return true;
  }
}

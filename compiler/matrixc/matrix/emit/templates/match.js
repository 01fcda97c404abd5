// A match. The compiler has worked out where every roll leads; this only looks it up.

const game = JSON.parse(document.getElementById("game").textContent);
const SIDES = ["first", "second"];
const OTHER = { first: "second", second: "first" };

class Match {
  constructor(fighters, mode) {
    Object.assign(this, { fighters, mode, toRoll: "first", winner: null, events: [], turn: 1 });
    this.coins = { first: game.start, second: game.start };
  }

  name(side) {
    const { name } = this.fighters[side];
    const mirror = name === this.fighters[OTHER[side]].name;
    return mirror ? `${name} ${SIDES.indexOf(side) + 1}` : name;
  }

  set(side) {
    return this.fighters[side].sets[this.mode][this.coins[side]];
  }

  get dice() {
    return game.dice[this.set(this.toRoll).dice];
  }

  // Null if the odds could not be worked out.
  get firstWins() {
    if (this.winner) return Number(this.winner === "first");
    const [roller, other] = [this.toRoll, OTHER[this.toRoll]].map((side) => this.set(side).odds);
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
    const move = game.moves[rows[row][1]];
    const { sides } = this.dice;
    this.events.push({ by, set: this.coins[by], row, roll, faces, sides, move, turn: this.turn });
    this.coins[by] = move.coin;
    if (move.then === "pass") [this.toRoll, this.turn] = [OTHER[by], this.turn + 1];
    this.winner = { win: by, lose: OTHER[by] }[move.then] ?? null;
    return true;
  }
}

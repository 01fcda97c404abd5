// Works out a pairing's odds and best play, by value iteration, while the match goes on.
// A table of them would make the page grow with the states of every pair.

const MOST_STATES = 3_000_000;
const MOST_TRANSITIONS = 16_000_000;
const MOST_WORK = 4e9;
const MOST_SWEEPS = 50_000;
const SETTLED = 1e-9;
const UNSURE = 1e-4;
// A smaller gain is a tie, at which the answer is no.
const TIE = 1e-9;
const SLICE_MS = 30;
const FIRST_SLICE_MS = 300;
const ENDS = DRAWN - FIRST_WON + 1;

class Ints {
  items = new Int32Array(1024);
  length = 0;

  push(value) {
    if (this.length === this.items.length) {
      const old = this.items;
      this.items = new Int32Array(2 * old.length);
      this.items.set(old);
    }
    this.items[this.length++] = value;
  }
}

// Numbers states, from `ENDS` up. Each is packed into a few words, since there may be millions.
class States {
  count = 0;
  #words = new Ints();
  #table = new Int32Array(1024);

  constructor(bounds) {
    let [word, shift] = [0, 0];
    this.fields = bounds.map(([least, most]) => {
      const width = 32 - Math.clz32(most - least);
      if (shift + width > 31) [word, shift] = [word + 1, 0];
      shift += width;
      return { word, least, shift: shift - width, mask: ~(-1 << width) };
    });
    this.key = new Int32Array(word + 1);
  }

  number(state) {
    if (state[SEAT] >= FIRST_WON) return state[SEAT] - FIRST_WON;
    const { key, fields } = this;
    for (let word = 0; word < key.length; word++) key[word] = 0;
    for (let slot = 0; slot < fields.length; slot++) {
      const { word, least, shift } = fields[slot];
      key[word] |= (state[slot] - least) << shift;
    }
    const place = this.#place(key, 0);
    if (this.#table[place]) return this.#table[place];
    for (const word of key) this.#words.push(word);
    this.#table[place] = ENDS + this.count++;
    if (2 * this.count > this.#table.length) this.#grow();
    return ENDS + this.count - 1;
  }

  read(number, state) {
    const at = (number - ENDS) * this.key.length;
    this.fields.forEach(({ word, least, shift, mask }, slot) => {
      state[slot] = ((this.#words.items[at + word] >> shift) & mask) + least;
    });
  }

  // The place in the hash table of the key at an offset, or else the free place where it belongs.
  #place(keys, offset) {
    const [table, words, width] = [this.#table, this.#words.items, this.key.length];
    let hash = 0;
    for (let word = 0; word < width; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ keys[offset + word], 0x9e3779b1);
    for (let place = hash >>> Math.clz32(table.length - 1); ; place = (place + 1) & (table.length - 1)) {
      if (!table[place]) return place;
      let word = 0;
      while (word < width && words[(table[place] - ENDS) * width + word] === keys[offset + word]) word++;
      if (word === width) return place;
    }
  }

  #grow() {
    this.#table = new Int32Array(2 * this.#table.length);
    for (let at = 0; at < this.count; at++) this.#table[this.#place(this.#words.items, at * this.key.length)] = ENDS + at;
  }
}

class Odds {
  // Then "solved", or "too large".
  status = "working";
  #timer;

  // `whenDone` is called only if the work outlasts the constructor.
  constructor(program, whenDone) {
    Object.assign(this, { program, states: new States(program.bounds) });
    const work = this.#solve();
    const goOn = (ms, done) => {
      const until = performance.now() + ms;
      while (!work.next().done) {
        if (performance.now() > until) return (this.#timer = setTimeout(goOn, 0, SLICE_MS, whenDone));
      }
      done?.();
    };
    goOn(FIRST_SLICE_MS);
  }

  abandon() {
    clearTimeout(this.#timer);
  }

  // The first fighter's chance to win, plus half that to draw. Null if it is not known.
  score(state) {
    if (this.status !== "solved") return null;
    const at = 2 * this.states.number(state);
    return this.values[at + 1] < UNSURE ? this.values[at] : null;
  }

  // Whether best play says yes. In a match too large to solve, the answer is always yes.
  answer(state) {
    if (this.status !== "solved") return true;
    const { branches, seat } = this.program.pauseOf(state);
    const [no, yes] = branches.map((label) => {
      const after = state.slice();
      this.program.run(after, label);
      return this.values[2 * this.states.number(after)];
    });
    return (seat ? no - yes : yes - no) > TIE;
  }

  *#solve() {
    const { program, states } = this;
    const [pauses, targets] = [[], new Ints()];
    const [state, after] = [Int32Array.from(program.start), Int32Array.from(program.start)];
    states.number(state);
    for (let at = 0; at < states.count; at++) {
      if (states.count > MOST_STATES || targets.length > MOST_TRANSITIONS) {
        return Object.assign(this, { status: "too large", states: null });
      }
      states.read(ENDS + at, state);
      pauses.push(program.pauseOf(state));
      for (const label of pauses[at].branches) {
        after.set(state);
        program.run(after, label);
        targets.push(states.number(after));
      }
      if (at % 256 === 0) yield;
    }
    // For each state: its score, and the chance that play from it goes past the sweeps so far.
    const values = new Float64Array(2 * (ENDS + states.count)).map((_, at) => (at % 2 ? 1 : 0.5));
    values.set([1, 0, 0, 0, 0.5, 0]);
    let sweeps = Math.min(MOST_SWEEPS, MOST_WORK / targets.length);
    while (sweeps-- > 0 && sweep(pauses, targets, values) > SETTLED) yield;
    Object.assign(this, { values, status: "solved" });
  }
}

// Updates every state, from the last found to the first, and returns the largest change.
function sweep(pauses, { items: targets, length }, values) {
  let change = 0;
  for (let at = pauses.length - 1, edge = length; at >= 0; at--) {
    const { chances, question, seat } = pauses[at];
    edge -= chances.length;
    let [score, open] = [0, 0];
    if (question) {
      const [no, yes] = [2 * targets[edge], 2 * targets[edge + 1]];
      const best = (seat ? values[no] - values[yes] : values[yes] - values[no]) > TIE ? yes : no;
      score = values[best];
      open = values[best + 1];
    } else {
      for (let branch = 0; branch < chances.length; branch++) {
        score += chances[branch] * values[2 * targets[edge + branch]];
        open += chances[branch] * values[2 * targets[edge + branch] + 1];
      }
    }
    const own = 2 * (ENDS + at);
    change = Math.max(change, Math.abs(score - values[own]), Math.abs(open - values[own + 1]));
    values[own] = score;
    values[own + 1] = open;
  }
  return change;
}

// Runs a pair's program, which the compiler wrote. No rule of the game is in these scripts.

const game = JSON.parse(document.getElementById("game").textContent);

// A state is an array: the seat whose turn it is, the pause of its routine, then the variables.
// In place of a seat, a finished match has one of the ends.
const [SEAT, PAUSE] = [0, 1];
const [FIRST_WON, SECOND_WON, DRAWN] = [2, 3, 4];

const OPERATIONS = {
  "+": (a, b) => (state) => a(state) + b(state),
  "-": (a, b) => (state) => a(state) - b(state),
  x: (a, b) => (state) => a(state) * b(state),
  "at most": (a, b) => (state) => Math.min(a(state), b(state)),
  "at least": (a, b) => (state) => Math.max(a(state), b(state)),
  "or more": (a, b) => (state) => a(state) >= b(state),
  "or less": (a, b) => (state) => a(state) <= b(state),
  is: (a, b) => (state) => a(state) === b(state),
  parity: (a, b) => (state) => (a(state) & 1) === b(state),
};

const seatOf = (roller, who) => (who === "self" ? roller : 1 - roller);

// The routines for two characters' indexes. Undefined if the page had no room for them.
function routinesFor(first, second, mode) {
  const basic = [first, second].map((at) => game.basic[[mode, at]]);
  const pair = game.pairs[[mode, first, second]] ?? game.pairs[[mode, second, first]]?.toReversed();
  return (basic.includes(undefined) ? pair : basic)?.map((at) => game.routines[at]);
}

class Program {
  constructor(routines) {
    // The least and the most of each slot of a state.
    this.bounds = [[0, DRAWN], [0, Math.max(...routines.map(({ pauses }) => pauses.length))]];
    this.start = [0, routines[0].opening];
    this.slots = routines.map(({ variables }) => new Map(game.parts[variables].map(([name, start, ...bounds]) => {
      this.start.push(start);
      return [name, this.bounds.push(bounds) - 1];
    })));
    this.sets = routines.map(({ sets }) => game.parts[sets]);
    this.counters = routines.map(({ counters }) => game.parts[counters]);
    this.pauses = routines.map(({ pauses }, seat) => pauses.map((pause) => pause && this.#pause(seat, ...pause)));
    this.code = routines.map(({ instructions }, seat) => instructions.map((each) => this.#compile(seat, ...each)));
  }

  pauseOf(state) {
    return this.pauses[state[SEAT]]?.[state[PAUSE]];
  }

  // Changes `state` in place, up to the next pause. `tell` is given each note on the way.
  run(state, label, tell) {
    const code = this.code[state[SEAT]];
    while (label !== undefined) label = code[label](state, tell);
  }

  #pause(seat, part, branches, labels) {
    const [{ who, results, remark, dice, ...rest }] = game.parts[part];
    return {
      ...rest,
      branches,
      seat: seatOf(seat, who),
      remark: game.parts[remark],
      dice: game.parts[dice]?.[0],
      results: game.parts[results].map(([totals, doubles], at) => ({ totals, doubles, label: labels[at] })),
    };
  }

  #slot(seat, [name, who]) {
    return this.slots[seatOf(seat, who)].get(name);
  }

  #value(seat, term) {
    if (!Array.isArray(term)) return () => term;
    if (term.length === 3) return OPERATIONS[term[1]](this.#value(seat, term[0]), this.#value(seat, term[2]));
    const slot = this.#slot(seat, term);
    return (state) => state[slot];
  }

  // Returns a function that does an instruction and returns the next label, if there is one.
  #compile(seat, part, then, otherwise) {
    const [kind, ...terms] = game.parts[part];
    switch (kind) {
      case "assign": {
        const [slot, value] = [this.#slot(seat, terms[0]), this.#value(seat, terms[1])];
        return (state) => {
          state[slot] = value(state);
          return then;
        };
      }
      case "branch": {
        const holds = this.#value(seat, terms[0]);
        return (state) => (holds(state) ? then : otherwise);
      }
      case "note": {
        const [happening, who, remark, row, overrides, ...amounts] = terms;
        const [now, was] = amounts.map((amount) => this.#value(seat, amount));
        const slot = amounts[0].length === 2 && this.#slot(seat, amounts[0]);
        const note = { happening, row, overrides, slot, seat: seatOf(seat, who), remark: game.parts[remark] };
        return (state, tell) => {
          tell?.({ ...note, now: now(state), was: was(state) });
          return then;
        };
      }
      case "stop": {
        const [next, pause] = [seatOf(seat, terms[0]), this.#value(seat, terms[1])];
        return (state) => {
          state[PAUSE] = pause(state);
          state[SEAT] = next;
        };
      }
      case "end": {
        this.canDraw ||= !terms[0];
        const end = terms[0] ? FIRST_WON + seatOf(seat, terms[0]) : DRAWN;
        return (state) => {
          state[SEAT] = end;
        };
      }
    }
  }
}

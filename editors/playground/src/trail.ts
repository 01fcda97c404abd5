// Where the author has been, as entries in the browser's history, so that Back returns there.

export type Pane = "write" | "preview" | "help";

export interface Place {
  /** Of the open file. */
  key?: string;
  /** The preview's page, if it is not the open file's own. */
  link?: string;
  pane: Pane;
}

const isSame = (a: Place, b: Place) => a.key === b.key && a.link === b.link && a.pane === b.pane;

export class Trail {
  /** A reload keeps the file. The preview's page may have been a duel, which is gone. */
  private here: Place = { key: history.state?.key, pane: "write" };
  private hasBegun = false;

  constructor(onReturn: (place: Place, left: Place) => void) {
    addEventListener("popstate", ({ state }) => {
      if (!state) return;
      const left = this.here;
      this.here = { pane: "write", ...state };
      onReturn(this.here, left);
    });
  }

  get key(): string | undefined {
    return this.here.key;
  }

  go(change: Partial<Place>): void {
    const place = { ...this.here, ...change };
    // An entry without a state is one that the browser has just made, for a link.
    if (!this.hasBegun || !history.state) history.replaceState(place, "");
    else if (!isSame(place, this.here)) history.pushState(place, "");
    [this.here, this.hasBegun] = [place, true];
  }
}

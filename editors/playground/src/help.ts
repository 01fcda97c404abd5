// The Help pane, with the manual's rules, words and recipes; and the hints above the editor.

import { button, byId, element } from "./dom";
import { soundName } from "./names";
import type { Files, Topic } from "./protocol";

const GAMES = { ".sheet": "Characters", ".cards": "Cards" };

export class Help {
  private suffix = ".sheet";
  private name = "Rules";

  constructor(
    private readonly topics: Topic[],
    private readonly add: (files: Files) => void,
  ) {}

  /** Turns to the game of the files that end so. */
  turnTo(suffix: string): void {
    const isSame = suffix === this.suffix || !(suffix in GAMES);
    if (isSame && byId("help-text").hasChildNodes()) return;
    this.show(isSame ? this.suffix : suffix, this.name);
  }

  private show(suffix: string, name: string): void {
    [this.suffix, this.name] = [suffix, name];
    const topics = this.topics.filter((each) => each.suffix === suffix);
    const tab = (label: string, isCurrent: boolean, to: [string, string]) => {
      const onclick = () => {
        this.show(...to);
        byId(`help-${label}`).focus();
      };
      const ariaCurrent = isCurrent ? "true" : null;
      return element("button", { id: `help-${label}`, ariaCurrent, onclick }, label);
    };
    byId("topics").replaceChildren(
      ...topics.map((each) => tab(each.name, each.name === name, [suffix, each.name])),
    );
    byId("help-games").replaceChildren(
      ...Object.entries(GAMES).map(([each, label]) => tab(label, each === suffix, [each, name])),
    );
    const text = byId("help-text");
    text.innerHTML = topics.find((each) => each.name === name)?.html ?? "";
    text.scrollTop = 0;
    if (name === "Recipes") this.offerRecipes(text);
  }

  /** Each becomes a file, named for its character, or for the words that introduce its cards. */
  private offerRecipes(text: HTMLElement): void {
    const parts = `h2, h3, p > strong:first-child, pre > .language-${this.suffix.slice(1)}`;
    let title = "";
    for (const part of text.querySelectorAll(parts)) {
      if (!part.matches("code")) {
        title = part.textContent;
        continue;
      }
      const [name = ""] = part.textContent.split("\n");
      const stem = (this.suffix === ".sheet" ? name : title)
        .toLowerCase()
        .replace(/^an? |[^\w ]/g, "");
      const files = {
        [soundName(stem.replaceAll(" ", "-"), "recipe") + this.suffix]: part.textContent,
      };
      const add = button("Add to my game", () => this.add(files), `Add to my game: ${title}`);
      const figure = element("figure");
      part.parentElement?.replaceWith(figure);
      figure.append(element("pre", {}, part), add);
    }
  }
}

/** How far the author has come in each game's hint. Past its last step, it is closed. */
export class Hints {
  private readonly reached = new Map<string, number>();
  private shown = "";

  /** `steps` are HTML, and the site's own. */
  show(game: string, steps: string[]): void {
    const at = this.reached.get(game) ?? stored(game);
    const state = JSON.stringify([game, steps[at]]);
    if (state === this.shown) return;
    this.shown = state;
    const go = (step: number) => () => {
      this.goTo(game, step);
      this.show(game, steps);
    };
    byId("hint").hidden = at >= steps.length;
    byId("hint-text").innerHTML = steps[at] ?? "";
    byId("hint-steps").hidden = steps.length < 2;
    byId("hint-count").textContent = `Step ${at + 1} of ${steps.length}`;
    byId("hint-back").hidden = at === 0;
    byId("hint-next").textContent = at + 1 < steps.length ? "Next" : "Done";
    byId("hint-back").onclick = go(at - 1);
    byId("hint-next").onclick = go(at + 1);
    byId("hint-close").onclick = go(steps.length);
  }

  goTo(game: string, step: number): void {
    this.reached.set(game, step);
    try {
      localStorage.setItem(keyOf(game), `${step}`);
    } catch {
      // The page says already that this browser saves nothing.
    }
  }
}

const keyOf = (game: string) => `matrixc-playground hint ${game}`;

function stored(game: string): number {
  try {
    return Number(localStorage.getItem(keyOf(game)));
  } catch {
    return 0;
  }
}

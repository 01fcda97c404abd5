// The playground's help and guided start, cut from the manual.

import * as fs from "node:fs";
import { Marked, marked, type Token, type Tokens } from "marked";
import type { Topic } from "./src/protocol";

const DOCS = "../../docs";

type Listed = Pick<Topic, "suffix" | "name"> & { from: string[] };

const isHeading = (token: Token): token is Tokens.Heading => token.type === "heading";
const anchorOf = ({ text }: Tokens.Heading) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** Returns what a link such as `sheets.md#rows` leads to: a heading, and all that is under it. */
function section(link: string): Token[] {
  const [page, anchor] = link.split("#");
  const tokens = marked.lexer(fs.readFileSync(`${DOCS}/${page}`, "utf8"));
  const first = tokens.filter(isHeading).find((each) => !anchor || anchorOf(each) === anchor);
  if (!first) throw new Error(`the manual has no ${link}`);
  const rest = tokens.slice(tokens.indexOf(first) + 1);
  const end = rest.findIndex((each) => isHeading(each) && each.depth <= first.depth);
  return [first, ...(end < 0 ? rest : rest.slice(0, end))];
}

/** The site has only parts of the manual, so a link is just its words. */
const html = new Marked({
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

export function topics(): Topic[] {
  const listed: Listed[] = JSON.parse(fs.readFileSync("help.json", "utf8"));
  return listed.map(({ from, ...topic }) => ({
    ...topic,
    html: html.parser(from.flatMap(section)),
  }));
}

/** Returns a hint as one step or, if it is a link into the manual, each item of the list there. */
export function steps(hint: string): string[] {
  const list = /^\S+\.md#/.test(hint) && section(hint).find(({ type }) => type === "list");
  const texts = list ? (list as Tokens.List).items.map(({ text }) => text) : [hint];
  return texts.map((text) => html.parseInline(text, { async: false }));
}

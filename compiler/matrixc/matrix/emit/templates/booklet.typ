// The players' book, up to its sheets: the cover, the author's pages, how to play and the contents.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": *
#import "/output/templates/cover.typ": cover
#import "/output/templates/prose.typ": own-pages, pictures-in, prose, spoken
#import "/matrix/emit/templates/sheet.typ": effect, instruction, tick-box

#show: book.with(imprint.title)
#cover(data.cover, data.cover_is_icon, imprint)

#set text(size: 11pt)
#set par(leading: 0.62em)

#let uses = data.uses
#let has-boxes = uses.lives or uses.counter
#let has-effects = data.rules.any(entry => entry.is_effect)
// A shorter roster is quicker to leaf through than to look up.
#let has-contents = data.parts.len() > 4

// Each entry is how something looks on a sheet, the same as text, and what it means.
#let glossary(..entries) = apart(
  entries.pos().map(((_, said, meaning)) => said + ": " + meaning).join(" "),
  grid(
    columns: (if has-effects { 125pt } else { 100pt }, 1fr),
    inset: (y: 6pt, right: 10pt),
    stroke: (y: 0.3pt + rule),
    ..entries.pos().map(((shown, _, meaning)) => (shown, meaning).map(grid.cell.with(breakable: false))).flatten(),
  ),
)
#let action(kind, said, meaning) = if kind in data.actions or kind == "win" or data.rules.any(entry => said in entry.meaning) {
  ((instruction((action: kind, instruction: said, target: none)), said, meaning),)
} else { () }
#let explained(entry) = (if entry.is_effect { effect(entry.said) } else { strong(words(entry.said)) }, entry.said, entry.meaning)

// Roughly, in letters.
#let introduction-length = (spoken(data.introduction) + "").len() + 100 * data.introduction.len() + 1000 * pictures-in(data.introduction)

#let member(character, start, side) = to-page(start, block(breakable: false, stroke: (bottom: 0.3pt + rule), inset: (y: 7pt), {
  let about = stack(
    spacing: side / 9,
    text(size: 6pt + side / 10, weight: "bold", words(character.name, longest: 18)),
    ..if character.about != "" {
      (text(size: 6.5pt + side / 20, fill: muted, par(leading: 0.45em, words(clipped(character.about, int(side.pt() * 2.2))))),)
    },
  )
  grid(columns: (side, 1fr, auto), column-gutter: side / 5, align: (center + horizon, horizon, horizon), face(character, side), about, str(start))
}))

#let cast = context {
  let has-room = data.cast.len() <= 6 and introduction-length <= 600
  let (columns, side) = if has-room { (1, 68pt) } else { (2, 50pt) }
  apart(contents-read-aloud(), grid(
    columns: (1fr,) * columns, column-gutter: 22pt, align: bottom,
    ..data.cast.zip(starts()).map(((character, start)) => member(character, start, side)),
  ))
}

// A few words of introduction share the page of the rules, unless there is more to go between.
#let is-brief = introduction-length <= 500 and data.introduction.all(each => each.tag == "p")
#if has-contents or data.introduction != () and (data.pages != () or not is-brief) {
  if data.introduction != () {
    if data.introduction.first().tag != "h1" { masthead[Introduction] }
    apart("Introduction: " + spoken(data.introduction), text(size: 13pt, prose(data.introduction, title: masthead)))
    v(14pt)
    if has-contents [== Characters]
  } else { masthead[Characters] }
  if has-contents { if data.cast == () { contents } else { cast } }
  pagebreak(weak: true)
} else if data.introduction != () {
  let told = apart("Introduction: " + spoken(data.introduction), text(size: 13pt, style: "italic", prose(data.introduction)))
  block(below: 26pt, stroke: (left: 3pt + accent), inset: (left: 14pt, y: 4pt), told)
}

#own-pages(data.pages, masthead)

#masthead[How to play]

This is a duel for two, told by the dice, by the rules that Jayman invented in 2003. Each player needs
a character's sheet#if has-boxes [, a pencil] and a coin. You can share the dice: two ordinary ones, unless a set asks for others.

== Before the match

Put your coin on the spot marked _start_, and settle who goes first.
#if data.modes.len() == 2 {
  let (one, other) = data.modes
  let said = (
    "Agree whether to play " + one.phrase + " or " + other.phrase + ". Some tables have a column for each, headed “"
      + one.column + "” and “" + other.column + "”: read only the one that you agreed on."
      + if uses.one_column { " A character with just one of the two plays only that kind of match." }
  )
  words(said)
}

== On your turn

Roll the dice of the set where your coin stands, and find the result in its table. Read the
maneuver aloud, and then do what the row says.

#glossary(
  ..action("goto", "Go to B", "Move your coin to that set and roll again. “Back to” means the same."),
  ..action("again", "Go again", "Roll again in the same set."),
  ..action("pass", "[other turn]", "Hand over the dice. If the row names a set too, move your coin first."),
  ..action("win", "YOU WIN", "The match is yours" + if uses.lives { ", unless your opponent has a life to spare" } + "." + if "kill" in data.actions { " So it is with YOU KILL/WIN." }),
  ..action("lose", "YOU LOSE", "The match goes to your opponent" + if uses.lives { ", unless you have a life to spare" } + "."),
  ..action("draw", "DRAW", "The match ends at once, and nobody wins."),
  ..action("others_set", "Roll on other's set", "Roll on the set where your opponent's coin is, and follow that row as if it were yours. Neither coin moves there."),
)

Your coin never goes home by itself. Your next turn begins wherever this one ended.

#if data.dice != () {
  block(breakable: false, above: 20pt, [== The dice] + glossary(..data.dice.map(explained)))
}

#if has-boxes or data.rules != () {
  let entries = ()
  if uses.lives {
    entries.push((
      [*Lives* #h(3pt) #tick-box(round: true) #tick-box(round: true)], "Lives",
      "Tick them all before the match. If you would lose while you have more than one, rub out a tick instead. "
        + "Both coins return to A, and you take the next turn."
        + if data.forgotten != "" { " " + data.forgotten }
        + if uses.counter { " Counters stay as they are." },
    ))
  }
  if uses.boxes {
    entries.push((
      [*Counters* #h(3pt) #tick-box() #tick-box(solid: false)], "Counters",
      "Tick the solid boxes before the match. The dotted ones are room for what you gain later.",
    ))
  }
  entries += data.rules.map(explained)
  let section = {
    [== Special rules]
    if has-effects { block(sticky: true)[#if low-ink [Underlined] else [Shaded] words are effects. Carry them out in order, before the row's last instruction.] }
    glossary(..entries)
  }
  context {
    let height = measure(section, width: page.width - 2 * book-margin.x).height
    block(breakable: height > page.height - book-margin.top - book-margin.bottom, above: 20pt, section)
  }
}

#if data.has_cards {
  block(breakable: false, above: 20pt)[
    == The card game
    This game also has a duel with cards, on an arena of hexes, by the rules of Fight Dice. Its rules, and all that there is
    to cut out, are in _print-and-play.pdf_.
  ]
}

#stand-ins

// How to play, the rankings, and then each character's sheet and chart.
// Whatever is not a sheet comes first, where a reader of sheets passes over it.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/sheet.typ": sheet, credit, margin, instruction
#import "/matrix/emit/templates/chart.typ": chart-pages
#import "/matrix/emit/templates/standings.typ": standings

#show: theme.with(title: "Matrix Dice Game", paper: data.paper, margin: margin, footer: credit(none))

#let masthead(over, title) = block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 10pt), below: 18pt, {
  decoration(eyebrow(over))
  show heading: set block(above: 9pt)
  heading(level: 1, title)
})

#let actions = (
  ("goto", "Go to B", "Move your coin to that set and roll again. “Back to” means the same."),
  ("again", "Go again", "Roll again in the same set."),
  ("pass", "[other turn]", "Hand over the dice. If the row names a set too, move your coin first."),
  ("win", "YOU WIN", "The match is yours. So it is with YOU KILL/WIN."),
  ("lose", "YOU LOSE", "The match goes to your opponent."),
)

#let contents = context {
  let entries = data.characters.zip(query(<character>)).map(((character, start)) => grid(
    columns: (1fr, auto),
    inset: (x, _) => (y: 5pt, left: x * 6pt),
    stroke: (bottom: 0.3pt + rule),
    text(weight: "semibold", words(character.name)), str(start.location().page()),
  ))
  grid(columns: (1fr,) * 3, column-gutter: 20pt, align: bottom, ..entries)
}

#page(margin: (x: 24mm, top: 24mm, bottom: 18mm))[
  #set text(size: 11.5pt)
  #set par(leading: 0.65em)
  #show heading.where(level: 2): set block(above: 22pt, below: 10pt)
  #masthead[Matrix Dice Game][How to play]

  A duel for two, told by the dice. Jayman invented it in 2003. Each player needs a character's sheet
  and a coin, and you can share the dice: two ordinary ones, unless a set asks for others.

  == Before the match

  Put your coin on the spot marked _start_. Settle who goes first, and whether you meet as friends or
  as enemies: where a table has a column for each, that tells you which to read. A character with
  only one of the two columns plays only that kind of match.

  == On your turn

  Roll the dice of the set where your coin stands, and find the result in its table. Read the
  maneuver aloud, and then do what the row says.

  #figure(alt: actions.map(((_, said, meaning)) => said + ": " + meaning).join(" "), decoration(grid(
    columns: (auto, 1fr),
    align: left,
    inset: (y: 6.5pt, right: 16pt),
    stroke: (y: 0.3pt + rule),
    ..actions.map(((action, said, meaning)) => (instruction((action: action, instruction: said, target: none)), meaning)).flatten(),
  )))

  Your coin never goes home by itself. Your next turn begins wherever this one ended.

  == Characters

  A flow chart follows each sheet, and shows at a glance where every roll can lead.

  #decoration(text(size: 10pt, contents))
]

#if data.standings != () {
  page(margin: (x: 18mm, top: 18mm, bottom: 18mm), {
    masthead[Matrix Dice Game][Who beats whom]
    for table in data.standings { standings(table) }
  })
}

#for character in data.characters {
  set page(footer: text(size: 7pt, fill: muted, credit(character.name)))
  pagebreak(weak: true)
  [#metadata(none) <character>]
  sheet(character.sheet)
  chart-pages(character.name, character.charts)
}

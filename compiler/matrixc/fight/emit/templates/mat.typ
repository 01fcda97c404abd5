// An arena: its hexes between the two fighters' dice boxes, then the boxes for their cards.
#import "/fight/emit/templates/art.typ": *

#let boxes = (("move", "Move"), ("attack", "Attack"), ("block", "Block"))
#let looks = (
  plain: (fill: none, colour: muted),
  start: (fill: rgb("#eef6f1"), colour: accent),
  special: (fill: rgb("#fdf4e7"), colour: rgb("#8a5a00")),
  blocked: (fill: rgb("#e9eae8"), colour: ink),
)

#let hex(spot, size) = box({
  let look = looks.at(spot.look)
  hexagon(size, fill: look.fill, stroke: calc.min(0.8pt, size / 40) + muted)
  let put(down, body) = place(center + horizon, dy: down * size, body)
  put(-0.38, text(size: size * 0.11, fill: muted, spot.label))
  if spot.icon != "" {
    put(0, grid(
      columns: 2, align: horizon,
      icon(spot.icon, size * 0.42, colour: look.colour, weight: 1.2),
      text(size: size * 0.24, fill: look.colour, spot.figure),
    ))
    put(0.36, text(size: size * 0.15, weight: "bold", fill: look.colour, spot.symbol))
  } else if spot.symbol != "" {
    put(0, text(size: size * 0.4, weight: "light", fill: look.colour, spot.symbol))
  }
})

#let hexes(drawing, size) = block(width: drawing.width * size, height: drawing.height * size, {
  for spot in drawing.spots {
    place(top + left, dx: (spot.x - 0.5) * size, dy: (spot.y - 1 / calc.sqrt(3)) * size, hex(spot, size))
  }
})

#let box-row(side, height, hint) = grid(
  columns: (2.5in,) * 3,
  ..boxes.map(((name, title)) => block(width: 100%, height: height, inset: (x: 2pt), block(
    width: 100%, height: 100%, radius: 7pt, inset: 7pt, stroke: 0.9pt + ink-of(name),
    {
      place(top, grid(
        columns: (16pt, 1fr, auto), align: horizon,
        icon(name, 12pt, colour: ink-of(name), weight: 2),
        label-text(title, ink-of(name), size: 9pt),
        text(size: 7.5pt, fill: muted, "Fighter " + side + "’s " + hint),
      ))
      if hint == "card" { place(center + horizon, icon(name, 64pt, colour: rule, weight: 0.6)) }
    },
  ))),
)

#let notes(mat) = {
  if mat.flavour != "" { block(below: 6pt, text(style: "italic", fill: muted, words(mat.flavour))) }
  grid(
    columns: (15pt, 1fr), row-gutter: 3pt,
    ..mat.notes.map(note => (
      move(dy: -2pt, icon(note.icon, 11pt, weight: 2)),
      [#strong(note.where). #note.words],
    )).flatten(),
  )
}

// A long name needs the page's whole width, so its notes go below it.
#let legend(mat) = {
  let whole = mat.notes_fit and mat.name != mat.title
  let (size, name) = if whole { (14pt, words(mat.name)) } else { (19pt, mat.title) }
  grid(
    columns: if whole { 1 } else { (auto, 1fr) }, column-gutter: 18pt, row-gutter: 3pt,
    align: horizon, inset: 2pt,
    stack(spacing: 5pt, eyebrow[Fight Dice arena], text(size: size, weight: "extrabold", name)),
    text(size: 8.5pt, if mat.notes_fit { notes(mat) } else [Continued on the next page.]),
  )
}

#let card-boxes(side) = block(height: 4.6in, align(horizon, stack(
  spacing: 10pt,
  box-row(side, 3.5in, "card"),
  align(center, text(size: 8pt, fill: muted)[
    Lay this at your end of the arena. At Ready, put up to one Action card face down in each box.
  ]),
)))

#let mat-pages(mat) = {
  set page(margin: (x: (100% - 7.5in) / 2, y: 0.4in), footer: none)
  grid(
    columns: 100%, rows: (auto, 1fr, auto, auto), row-gutter: 9pt,
    rotate(180deg, box-row("A", 0.8in, "dice")),
    layout(room => {
      let size = calc.min(1.5in, room.width / mat.drawing.width, room.height / mat.drawing.height)
      block(width: 100%, height: 100%, align(center + horizon, hexes(mat.drawing, size)))
    }),
    legend(mat),
    box-row("B", 0.8in, "dice"),
  )
  if not mat.notes_fit {
    pagebreak()
    masthead("Fight Dice arena", mat.title)
    if mat.name != mat.title { par(strong(words(mat.name))) }
    notes(mat)
  }
  for (number, tile) in mat.tiles.enumerate(start: 1) {
    pagebreak()
    text(fill: muted)[#mat.title, piece #number of #mat.tiles.len(). Cut round the hexes, and join the pieces by their labels.]
    align(center + horizon, hexes(tile, 0.86in))
  }
  pagebreak()
  align(horizon, stack(
    rotate(180deg, card-boxes("A")),
    line(length: 100%, stroke: (paint: ink, thickness: 0.4pt, dash: "dashed")),
    card-boxes("B"),
  ))
}

// A roster's ranking and heat map. It is all decoration, so that no row is taken for a sheet's.
#import "/output/templates/theme.typ": *

#let small = text.with(size: 8pt, fill: muted)

#let gauge(place) = box(width: 100%, height: 5pt, stroke: 0.3pt + rule, {
  std.place(left, rect(width: place.bar * 1%, height: 100%, fill: accent))
  std.place(left, dx: 50%, dy: -2pt, line(angle: 90deg, length: 9pt, stroke: 0.5pt))
})

#let ranking(places) = grid(
  columns: (22pt, 1fr, 30pt, 25%),
  align: (x, _) => horizon + if x == 2 { right } else { left },
  inset: (x, _) => (y: if places.len() > 14 { 3pt } else { 5pt }, left: if x == 3 { 6pt } else { 0pt }),
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.3pt + rule }),
  grid.header(small[Rank], small[Character], grid.cell(colspan: 2, align: left, small[Chance to win])),
  ..places.map(place => (str(place.rank), text(weight: "semibold", words(place.name)), place.strength, gauge(place))).flatten(),
)

#let figures(places) = {
  let name(place) = box(text(size: 7.5pt, clipped(place.name, 18)))
  let tile(tile) = if tile == none { [] } else { grid.cell(fill: rgb(tile.shade), tile.chance) }
  set text(size: 8.5pt)
  grid(
    columns: (auto,) + (27pt,) * places.len(),
    rows: (auto,) + (18pt,) * places.len(),
    gutter: 1.5pt,
    align: (x, y) => if x == 0 { right + horizon } else if y == 0 { center + bottom } else { center + horizon },
    [], ..places.map(place => pad(bottom: 3pt, rotate(-90deg, reflow: true, name(place)))),
    ..places.map(place => (pad(right: 3pt, name(place)), ..place.against.map(tile))).flatten(),
  )
}

#let heat-map(table) = block(breakable: false, {
  if table.picture == "" { figures(table.places) } else { image(bytes(table.picture), format: "svg", width: 50%) }
  let order = if table.picture != "" [, both in ranking order from the top left]
  let shades = table.shades.map(shade => box(width: 9pt, height: 6pt, fill: rgb(shade))).join()
  block(above: 8pt, small[The row's chance to beat the column#order. \ Under 35% #shades over 65%])
})

#let standings(table) = decoration(block(below: 28pt, breakable: table.places.len() > 14, {
  block(sticky: true, below: 14pt, {
    text(size: 13pt, weight: "bold")[Between #table.between]
    block(above: 8pt, text(fill: muted)[
      Calculated, not simulated: each character against every other, with a toss for the first turn.
      #if table.left_out != () [
        Left out, with no column for #table.between: #table.left_out.map(words).join(", ").
      ]
    ])
  })
  let count = table.places.len()
  if count <= 7 {
    grid(columns: (1fr, auto), column-gutter: 22pt, ranking(table.places), heat-map(table))
  } else {
    heat-map(table)
    // Two columns, in lengths that fit a page.
    let halves = table.places.chunks(calc.min(50, calc.ceil(count / 2)))
    grid(columns: (1fr, 1fr), gutter: 22pt, ..halves.map(ranking))
  }
}))

// A roster's ranking and heat map. It is all decoration, so that no row is taken for a sheet's.
#import "/output/templates/theme.typ": *

#let small = text.with(size: 8pt, fill: muted)

#let gauge(place) = box(width: 100%, height: 5pt, stroke: 0.3pt + rule, {
  std.place(left, rect(width: place.bar * 1%, height: 100%, fill: accent))
  std.place(left, dx: 50%, dy: -2pt, line(angle: 90deg, length: 9pt, stroke: 0.5pt))
})

#let slanting(place) = context {
  let name = small(clipped(place.name, 18))
  let width = measure(name).width
  let turned = rotate(-55deg, origin: left + bottom, box(width: width + 1pt, name))
  box(width: 0pt, height: width * calc.sin(55deg), std.place(left + bottom, dy: 2pt, turned))
}

// Where the roster is small enough for figures, each row goes on into its row of the heat map.
#let ranking(places) = {
  let rivals = if places.first().against == () { () } else { places }
  let tile(tile) = if tile == none { [] } else {
    grid.cell(fill: rgb(tile.shade), stroke: 1.5pt + white, text(size: 8.5pt, tile.chance))
  }
  let tile-width = calc.min(38pt, 300pt / calc.max(rivals.len(), 1))
  let gauge-width = if rivals.len() > 9 { 13% } else if rivals != () { 20% } else { 25% }
  grid(
    columns: (22pt, 1fr, 30pt, gauge-width) + (tile-width,) * rivals.len(),
    align: (x, y) => (if y == 0 { bottom } else { horizon }) + (left, left, right, left).at(x, default: center),
    inset: (x, _) => (y: if rivals == () { 3pt } else { 6pt }, x: if x == 3 { 6pt } else { 0pt }),
    stroke: (x, y) => if x < 4 { (bottom: if y == 0 { 0.6pt } else { 0.3pt + rule }) },
    grid.header(
      small[Rank], small[Character], grid.cell(colspan: 2, small[Chance to win]),
      ..rivals.map(slanting),
    ),
    ..places.map(place => (
      str(place.rank), text(weight: "semibold", words(place.name, longest: 16)), place.strength, gauge(place),
      ..place.against.map(tile),
    )).flatten(),
  )
}

#let key(table, order) = {
  let shades = table.shades.map(shade => box(width: 9pt, height: 6pt, fill: rgb(shade))).join()
  block(above: 8pt, small[The row's chance to beat the column#order: under 35% #shades over 65%])
}

#let standings(table) = decoration(block(below: 28pt, breakable: table.places.len() > 7, {
  block(sticky: true, below: 14pt, {
    text(size: 13pt, weight: "bold")[Between #table.between]
    block(above: 8pt, text(fill: muted)[
      Calculated, not simulated: each character against every other, with a toss for the first turn.
      #if table.left_out != () [
        Left out, with no column for #table.between: #table.left_out.map(words).join(", ").
      ]
      #table.gaps.map(words).join(" ")
    ])
  })
  if table.picture == "" {
    // The last slanting name needs room to its right.
    pad(right: 30pt, ranking(table.places) + align(right, key(table, none)))
  } else {
    block(breakable: false, {
      image(bytes(table.picture), format: "svg", width: 50%)
      key(table)[, both in ranking order from the top left]
    })
    // Two columns, in lengths that fit a page.
    let halves = table.places.chunks(calc.min(50, calc.ceil(table.places.len() / 2)))
    grid(columns: (1fr, 1fr), gutter: 22pt, ..halves.map(ranking))
  }
}))

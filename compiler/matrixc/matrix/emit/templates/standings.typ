// A roster's ranking and heat map.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": book-margin, shortened

#let small = text.with(size: 8pt, fill: muted)

#let gauge(place) = box(width: 100%, height: 5pt, stroke: 0.3pt + rule, {
  std.place(left, rect(width: place.bar * 1%, height: 100%, fill: accent))
  std.place(left, dx: 50%, dy: -2pt, line(angle: 90deg, length: 9pt, stroke: 0.5pt))
})

#let ranking(places) = grid(
  columns: (24pt, 1fr, 30pt, 28%),
  align: (x, _) => horizon + if x == 2 { right } else { left },
  inset: (x, _) => (y: 3.2pt, left: if x == 3 { 6pt } else { 0pt }),
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.3pt + rule }),
  grid.header(small[Rank], small[Character], grid.cell(colspan: 2, align: left, small[Chance to win])),
  ..places.map(place => (
    str(place.rank), text(weight: "semibold", words(place.name, longest: 16)), place.strength, gauge(place),
  )).flatten().map(grid.cell.with(breakable: false)),
)

// With figures, each row of the ranking goes on into its row of the heat map.
#let cross-table(places) = {
  let tile(tile) = if tile == none { grid.cell(fill: rule.lighten(40%), stroke: 1.5pt + white)[] } else {
    grid.cell(fill: if not low-ink { rgb(tile.shade) }, stroke: 1.5pt + white, text(size: 8.5pt, tile.chance))
  }
  let upright(place) = rotate(-90deg, reflow: true, box(small(shortened(place.name, 72pt))))
  let tile-width = calc.min(38pt, 310pt / places.len())
  let gauge-width = if places.len() > 6 { 40pt } else { 80pt }
  grid(
    columns: (22pt, 1fr, 30pt, gauge-width) + (tile-width,) * places.len(),
    align: (x, y) => (if y == 0 { bottom } else { horizon }) + (left, left, right, left).at(x, default: center),
    inset: (x, _) => (y: 5pt, x: if x == 3 { 6pt } else { 0pt }),
    stroke: (x, y) => if x < 4 { (bottom: if y == 0 { 0.6pt } else { 0.3pt + rule }) },
    small[Rank], small[Character], grid.cell(colspan: 2, align: center + bottom, small[Chance to win]),
    ..places.map(upright),
    ..places.map(place => (
      str(place.rank), text(size: if place.name.len() > 20 { 8pt } else { 1em }, weight: "semibold", words(place.name, longest: 16)),
      place.strength, gauge(place), ..place.against.map(tile),
    )).flatten(),
  )
}

// Without figures, the heat map is a picture, with a name beside each row while they fit a page.
#let named-picture(table) = context {
  let count = table.places.len()
  let (names, width) = (120pt, page.width - 2 * book-margin.x - 120pt)
  let drawn = image.with(bytes(table.picture), format: "svg", width: width, fit: "stretch")
  if table.axis == () { return drawn(height: width) }
  let pitch = calc.min(13pt, (page.height - 150pt) / count)
  set text(size: calc.min(8pt, pitch * 0.92))
  block(width: 100%, height: 12pt + count * pitch, {
    for number in table.axis {
      place(dx: names + (number - 0.5) * width / count - 10pt, box(width: 20pt, align(center, text(size: 7.5pt, str(number)))))
    }
    for (at, each) in table.places.enumerate() {
      let label = shortened(each.name, names - 22pt) + box(width: 16pt, align(right, text(fill: muted, str(at + 1))))
      place(dy: 12pt + at * pitch, box(width: names - 3pt, height: pitch, align(right + horizon, label)))
    }
    place(dx: names, dy: 12pt, drawn(height: count * pitch))
  })
}

#let key(table, order) = {
  let shades = table.shades.map(shade => box(width: 9pt, height: 6pt, fill: rgb(shade))).join()
  block(above: 8pt, width: 100%, align(right, small[The row's chance to beat the column#order: under 35% #shades over 65%]))
}

#let standings(table) = {
  let said = table.places.map(place => place.name + ", " + place.strength).join("; ")
  let notes = table.gaps
  if table.left_out != () { notes.insert(0, "Left out, with no column for this kind of match: " + table.left_out.join(", ") + ".") }
  block(breakable: table.picture != "", above: 20pt, {
    heading(level: 2, "Who beats whom " + words(table.kind))
    apart(said, {
      if notes != () { block(sticky: true, text(fill: muted, words(notes.join(" ")))) }
      if table.picture == "" {
        cross-table(table.places) + if low-ink { align(right, small[The row's chance to beat the column]) } else { key(table, none) }
      } else {
        // A long ranking flows down the columns of its pages. A short one is halved, to leave room.
        if table.places.len() > 50 { columns(2, gutter: 22pt, ranking(table.places)) } else {
          grid(columns: (1fr, 1fr), gutter: 22pt, ..table.places.chunks(calc.ceil(table.places.len() / 2)).map(ranking))
        }
        block(breakable: false, above: 16pt, named-picture(table) + key(table)[ #table.kind, both in ranking order])
      }
    })
  })
}

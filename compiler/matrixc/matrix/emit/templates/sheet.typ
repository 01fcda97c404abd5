// A character's sheet. matrixc reads it back through the PDF's tags, so everything outside
// `decoration` is the sheet language's own wording, in the author's own order.
#import "/output/templates/theme.typ": *

#let margin = (x: 13mm, top: 11mm, bottom: 13mm)
#let coin-size = 40pt
#let gutter = 16pt
// The largest of these that keeps the sheet to one page; a longer sheet takes the usual size.
#let usual-size = 9.5pt
#let text-sizes = (11pt, 10.25pt, usual-size, 9pt, 8.5pt, 8pt)

// The narrowest column here, but for a finish table's, has room for a word this long.
#let words = words.with(longest: 30)

#let credit(name) = context grid(
  columns: (1fr, auto),
  [Matrix Dice Game by Jayman],
  {
    if name != none { clipped(name, 60) }
    if counter(page).final().first() > 1 { h(1em) + counter(page).display() }
  },
)

#let instruction(cell) = {
  let looks = (
    goto: (weight: "semibold"),
    again: (style: "italic"),
    pass: if cell.target == none { (fill: muted) } else { (weight: "semibold") },
    win: (weight: "bold", fill: accent),
    kill: (weight: "bold", fill: accent),
    lose: (weight: "bold", fill: danger),
  )
  show "[other turn]": box
  let shown = text(..looks.at(cell.action), words(cell.instruction))
  if cell.instruction.len() < 14 { box(shown) } else { shown }
}

#let cells(moves, row) = if moves.has_columns {
  row.cells.map(cell => if cell.text != "" { words(cell.text, longest: 17) + " – " } + instruction(cell))
} else {
  (words(row.cells.first().text), instruction(row.cells.first()))
}

// A column is as wide as its longest entry, unless that would crowd out the maneuvers.
#let fitted(entries, most, share) = if entries.any(entry => entry.len() > most) { share } else { auto }

#let set-table(moves) = {
  let rolls = fitted(moves.rows.map(row => row.rolls), 9, 0.5fr)
  let actions = fitted(moves.rows.map(row => row.cells.first().instruction), 16, 0.8fr)
  table(
    columns: if moves.has_columns { (rolls,) + (1fr,) * (moves.headers.len() - 1) } else { (rolls, 1fr, actions) },
    align: (x, _) => if x == 0 { right } else { left },
    inset: (x, _) => (left: if x == 0 { 0.2em } else { 0.8em }, right: 0pt, y: if moves.has_columns { 0.4em } else { 0.29em }),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + ink } else { 0.3pt + rule }),
    table.header(..moves.headers.map(text.with(size: 0.85em, weight: "medium", fill: muted))),
    ..moves.rows.map(row => (text(weight: "bold", row.rolls), ..cells(moves, row))).flatten(),
  )
}

#let coin-spot(moves) = decoration(circle(
  width: coin-size,
  inset: 0pt,
  stroke: if moves.is_start { 1.4pt + accent } else { (thickness: 0.7pt, paint: muted, dash: "densely-dotted") },
  align(center + horizon, {
    let letters = moves.name.clusters().len()
    set text(fill: if moves.is_start { accent } else { muted })
    if letters <= 4 { text(size: if letters <= 2 { 15pt } else { 10pt }, weight: "bold", moves.name) }
    if moves.is_start { block(above: 3pt, text(size: 6pt, weight: "semibold", tracking: 0.08em)[START]) }
  }),
))

#let set-block(moves, breakable: false) = block(width: 100%, breakable: breakable, {
  pad(left: coin-size + 7pt, {
    block(sticky: true, below: 0.35em, width: 100%, {
      place(dx: -coin-size - 7pt, coin-spot(moves))
      heading(level: 2, bookmarked: false, {
        text(weight: "extrabold", "SET " + words(moves.name))
        if moves.title != "" { " – " + words(moves.title) }
        text(weight: "regular", fill: muted, " (" + moves.dice + ")")
      })
    })
    set-table(moves)
  })
})

#let at-least(height, body) = grid(columns: (0pt, 1fr), block(height: height), body)

// Even beside a table of one row, the coin needs its room.
#let at-least-a-coin = at-least.with(coin-size)

#let side-by-side(band) = grid(
  columns: if band.beside.all(moves => moves.has_columns) { (1.2fr, 1fr) } else { (1fr, 1fr) },
  column-gutter: gutter,
  at-least-a-coin(set-block(band.main)),
  stack(spacing: 1em, ..band.beside.map(moves => at-least-a-coin(set-block(moves)))),
)

#let height-of(body, room) = measure(body, width: room.width).height

// Far more lines than a set can need. Measuring hundreds of sets would take a gigabyte.
#let most-lines(moves) = {
  let lines(..texts) = calc.ceil(texts.pos().map(str.len).sum() / 10)
  let cell-lines(cell) = lines(cell.text, cell.instruction)
  let row-lines(row) = calc.max(lines(row.rolls, row.rolls), ..row.cells.map(cell-lines))
  3 + lines(moves.name, moves.title) + moves.rows.map(row-lines).sum()
}

// A band is never split. One that is taller than a page is taken apart, and then only a table that
// is itself taller than a page runs on to the next.
#let band-block(band, room) = {
  let fits(body) = height-of(body, room) <= room.height
  let whole = block(breakable: false, side-by-side(band))
  let lines = calc.max(most-lines(band.main), band.beside.map(most-lines).sum(default: 0))
  if lines * 1.5 * usual-size <= room.height or fits(whole) { return whole }
  for moves in (band.main, ..band.beside) {
    let unbroken = block(breakable: false, at-least-a-coin(set-block(moves)))
    if fits(unbroken) { unbroken } else { set-block(moves, breakable: true) }
  }
}

// The `>` and the `|` are for reading back, so they take no room and no ink. Without the `>`, a
// description such as "2 swords" would be taken for a row.
// They hang in the margin, since pdfium drops a letter that is drawn on top of its like.
#let unseen(mark) = h(-4pt) + text(size: 0.5pt, fill: white.transparentize(100%), mark) + h(3.5pt)

#let description(parts) = for (index, part) in parts.enumerate() {
  let mark = if index == 0 { ">\u{A0}" } else { ">\u{A0}|\u{A0}" }
  par(leading: 0.5em, spacing: 0.85em, unseen(mark) + words(part))
}

#let reminder(view) = decoration(text(size: 0.9em, fill: muted)[
  #set par(spacing: 1.5em)
  #eyebrow[On your turn]
  #v(0.6em, weak: true)
  Roll in the set where your coin stands, and do what the row says. Keep rolling until
  #box[_\[other turn\]_.] The coin stays where it is. Plays between #view.matches.
])

#let masthead(view) = block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 7pt), {
  show heading: set text(size: if view.name.clusters().len() > 30 { 15pt } else { 24pt })
  heading(level: 1, words(view.name, longest: 24))
})

// The description fills the gap beside the first set, if there is one and it is large enough.
#let opening(view, room, arrange) = {
  let first = view.bands.first()
  let width = (room.width - gutter) / 2.2 - coin-size - 7pt
  let aside = block(width: width, description(view.description) + reminder(view))
  let needed = measure(aside).height
  let rows = first.main.rows.len()
  masthead(view)
  if first.beside == () and rows <= 20 and needed <= calc.max(rows + 4, 16) * 1.3 * text.size {
    block(breakable: false, width: 100%, {
      place(top + right, align(left, aside))
      at-least(needed, side-by-side(first))
    })
  } else {
    description(view.description)
    arrange(first)
  }
}

// On a single page nothing can be split, so no band need be measured.
#let set-in(size, view, room, single: true) = {
  set text(size: size)
  set par(leading: 0.45em, spacing: 1.5em)
  show heading.where(level: 2): set text(size: size * 1.1, weight: "semibold")
  show heading: set block(spacing: 0pt)
  context {
    let arrange(band) = if single { side-by-side(band) } else { band-block(band, room) }
    opening(view, room, arrange)
    for band in view.bands.slice(1) { arrange(band) }
  }
}

#let sheet(view) = context {
  let room = (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom)
  // Measuring is slow, and counting lines rules most sizes out.
  let lines = view.bands.map(band => band.main.rows.len() + 3).sum()
  // `words` leaves a word whole if it fits its column at the usual size.
  let has-long-word = json.encode(view).contains(word)
  let size = text-sizes.filter(size => size <= usual-size or not has-long-word).find(size => (
    lines * 1.25 * size <= room.height and height-of(set-in(size, view, room), room) <= room.height
  ))
  if size == none { set-in(usual-size, view, room, single: false) } else { set-in(size, view, room) }
}

// Fits a sheet to its page, in one wide column or two narrow ones, and leaves no large hole.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": fitted-picture
#import "/matrix/emit/templates/sheet.typ": coin-size, gutter, margin, opening, set-block

// A sheet's text is as large as lets it fit one page. A longer sheet flows on, at the usual size.
#let (least-size, usual-size) = (8pt, 9.5pt)
#let (least-record, most-record) = (110pt, 215pt)

#let at-size(size, body) = {
  set text(size: size)
  set par(leading: 0.45em, spacing: 1.2em)
  show heading.where(level: 2): set text(size: size * 1.1)
  show heading: set block(spacing: 0pt)
  body
}

#let column-width(room, wide) = if wide { room.width } else { (room.width - gutter) / 2 }

// Room that the sets leave is ruled for keeping score, where there is paper to write on.
#let is-on-screen = "zoom" in data
#let record(room, wide) = if not is-on-screen { decoration(pad(top: 24pt, {
  let height = if wide { calc.min(room, most-record) } else { room }
  let columns = if wide { (2fr, 1fr, 3fr) } else { (2fr, 1fr) }
  set text(size: 8.5pt, fill: muted)
  stack(spacing: 3pt, eyebrow[Match record], block(height: height - 38pt, grid(
    columns: columns, rows: (16pt,) + (1fr,) * int((height - 54pt) / 25pt), align: horizon, inset: (x, _) => (left: if x > 0 { 6pt } else { 0pt }),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + muted } else { 0.3pt + rule }, left: if x > 0 and y > 0 { 0.3pt + rule }),
    ..([Opponent], [Result], [How it ended]).slice(0, columns.len()),
  )))
})) }

// A part of a column is a set or the portrait. It has a `height`, some `rows` that can be spread
// out, and a `body`, which takes the air to put above and below each row.
#let total(parts, key) = parts.map(part => part.at(key)).sum(default: (height: 0pt, rows: 0).at(key))

// Two columns, as even as the sets' order allows, with a set in each. A finish stays under its set
// if that costs little.
#let divided(parts) = {
  let cost(at) = calc.max(total(parts.slice(0, at), "height"), total(parts.slice(at), "height")) * if parts.at(at).is-finish { 1.1 } else { 1 }
  let at = range(parts.len() - 1, parts.position(part => part.rows > 0), step: -1).sorted(key: cost).first()
  (parts.slice(0, at), parts.slice(at))
}

// What is left of `height` goes between the rows, and then to a record.
#let filled(columns, height, size) = {
  // The gap between two parts takes as much as a row and a half.
  let rows(parts) = total(parts, "rows") + 1.5 * (parts.len() - 1)
  let spread(parts, air) = total(parts, "height") + 2 * air * rows(parts)
  let left-by(air) = height - calc.max(..columns.map(parts => spread(parts, air)))
  let (roomy-air, most-air) = (0.6 * size, 0.85 * size)
  let usual-air = if left-by(roomy-air) > 2 * least-record { roomy-air } else { 0.22 * size }
  let foot = left-by(usual-air)
  let is-even = columns.all(parts => height - foot - spread(parts, most-air) < least-record)
  if foot < least-record or not is-even { foot = 0pt }
  let column(parts) = {
    let room = height - foot
    let has-record = room - spread(parts, most-air) >= least-record
    let air = if has-record { usual-air } else { calc.min(most-air, (room - total(parts, "height")) / calc.max(1, 2 * rows(parts))) }
    let bodies = parts.enumerate().map(((at, part)) => pad(top: if at > 0 { 3 * air } else { 0pt }, (part.body)(air)))
    stack(..bodies, ..if has-record { (record(room - spread(parts, air), false),) })
  }
  stack(
    grid(columns: (1fr,) * columns.len(), column-gutter: gutter, ..columns.map(column)),
    ..if foot > 0pt { (record(foot, true),) },
  )
}

#let letters-in(moves) = moves.rows.map(row => calc.max(..row.cells.map(cell => (
  (cell.text, ..cell.effects, if moves.columns != () { " - " + cell.instruction }).join(" ").codepoints().len()
))))

// About a set's height, or a little less, from its rows' counts of letters.
#let guessed-height(moves, letters, wide, width, size) = {
  let per-line = width / (0.41 * size) - if wide { 30 } else { 20 }
  if moves.columns != () { per-line = (per-line + 10) / moves.columns.len() }
  let lines = 0
  for count in letters { lines += calc.max(1, calc.ceil(count / per-line)) }
  size * (1.2 + 0.13 * letters.len() + 1.14 * lines) + if wide { size } else { coin-size }
}

// Returns the sheet on one page, or none if it cannot fit. With `plate`, the portrait is as wide
// as the first column, and heads it.
#let one-page(view, sets, room, wide, plate: false) = {
  let width = column-width(room, wide)
  let least = if plate { 11pt } else { least-size }
  let shown = if plate { view + (portrait: none) } else { view }
  let picture = if plate { decoration(fitted-picture(view.portrait, width, width, radius: 6pt)) }
  let arranged(size, height-of) = {
    let gap = 1.3 * size
    let parts = sets.map(moves => (
      height: gap + height-of(moves), rows: moves.rows.len(), is-finish: moves.columns != () or moves.name.ends-with("X"),
      body: air => pad(top: gap, set-block(moves, wide, air: air)),
    ))
    if plate { parts.insert(0, (height: gap + measure(picture).height, rows: 0, body: _ => pad(top: gap, block(width: 100%, align(center, picture))))) }
    if wide { (parts,) } else { divided(parts) }
  }
  let tallest(columns) = calc.max(..columns.map(parts => total(parts, "height")))
  // `words` leaves a word whole if it fits a narrow column at the usual size.
  let has-long-word = json.encode(sets).replace("\"", " ").contains(regex("[^ ]{22,}"))
  let size = if has-long-word { if wide { 14pt } else { usual-size } } else if wide { 18pt } else { 12pt }
  // Measuring takes as long as setting, so it starts from the largest size that could fit.
  // Only a sheet that would leave much of the page empty goes past 14pt.
  let could-fit(size) = {
    let guess = tallest(arranged(size, moves => guessed-height(moves, letters-in(moves), wide, width, size)))
    guess + 20pt + 6 * size < room.height * if size > 14pt { 0.6 } else { 1 }
  }
  if sets.len() * coin-size > 2 * room.height or not could-fit(least - 1pt) { return }
  while size > least and not could-fit(size) { size -= 0.5pt }
  while size >= least {
    let height-of(body, width) = measure(at-size(size, body), width: width).height
    let (top, columns) = (opening(shown, room, size), arranged(size, moves => height-of(set-block(moves, wide), width)))
    let left = room.height - 1pt - height-of(top, room.width)
    let excess = tallest(columns) - left
    if excess <= 0pt { return at-size(size, stack(top, filled(columns, left, size))) }
    if size == least { break }
    size = calc.max(least, calc.min(size - 0.5pt, size * calc.pow(room.height / (room.height + excess), 0.75)))
  }
}

// Only a table that is taller than a page is split.
#let flowing(view, sets, room, wide) = at-size(usual-size, {
  // Far more lines than a set can need. Measuring hundreds of sets would take a gigabyte.
  let is-short(moves) = (json.encode(moves).len() / 15 + 5) * 1.3 * usual-size < room.height
  let placed(moves) = context {
    let fits = is-short(moves) or measure(set-block(moves, wide), width: column-width(room, wide)).height < room.height * 0.8
    set-block(moves, wide, breakable: not fits)
  }
  opening(view, room, usual-size)
  columns(if wide { 1 } else { 2 }, gutter: gutter, sets.map(placed).join())
})

// `wide` is the choice of the sheet's book. Only to stay on one page does a sheet depart from it.
#let sheet(view, wide) = context {
  let room = (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom)
  let sets = view.bands.map(band => (band.main, ..band.beside)).flatten()
  let can-divide = sets.len() > 1
  let wide = wide or not can-divide
  let fitted = if wide { one-page(view, sets, room, true) } else if view.portrait != none and not low-ink {
    one-page(view, sets, room, false, plate: true)
  }
  if fitted == none and can-divide { fitted = one-page(view, sets, room, false) }
  if fitted == none { flowing(view, sets, room, wide) } else { fitted }
}

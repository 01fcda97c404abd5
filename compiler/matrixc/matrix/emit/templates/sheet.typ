// A character's sheet. matrixc reads it back through the PDF's tags, so everything outside
// `decoration` and `as-written` is the sheet language's own wording, in the author's own order.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": fitted-picture

#let margin = (x: 13mm, top: 11mm, bottom: 13mm)
#let coin-size = 40pt
#let effect-ink = rgb("#6b3f00")
#let effect-wash = rgb("#fbeccb")
#let gutter = 16pt
// The largest of these that keeps the sheet to one page; a longer sheet takes the usual size.
#let usual-size = 9.5pt
#let text-sizes = (11pt, 10.25pt, usual-size, 9pt, 8.5pt, 8pt)
// A short sheet fills its page with one wide column, at one of these.
#let wide-sizes = (14pt, 13pt, 12pt, 11pt)
// Sentences read badly in a narrow column, so a sheet with many keeps to the wide one for longer.
#let wordy-sizes = (10.25pt, usual-size, 9pt)
#let wide-portrait = (width: 190pt, height: 150pt)

// The narrowest column here, but for a finish table's, has room for a word this long.
#let words = words.with(longest: 30)

// The page shows `body`, and readers/pdf/tagged.py reads `written` in its place.
#let as-written(written, body) = {
  show figure: set block(breakable: true)
  figure(alt: "As written: " + written, block(width: 100%, align(left, body)))
}

#let instruction(cell) = {
  let looks = (
    goto: (weight: "semibold"),
    again: (style: "italic"),
    pass: if cell.instruction == "[other turn]" { (fill: muted) } else { (weight: "semibold") },
    win: (weight: "bold", fill: accent),
    kill: (weight: "bold", fill: accent),
    lose: (weight: "bold", fill: danger),
    draw: (weight: "bold"),
    others_set: (weight: "semibold"),
  )
  // A line may break after the comma of `Go to B, [other turn]`.
  let whole(part) = if part.len() < 14 { box(part) } else { words(part) }
  text(..looks.at(cell.action), cell.instruction.split(", ").map(whole).join(", "))
}

#let effect(said) = text(fill: effect-ink, highlight(fill: effect-wash, radius: 1.5pt, extent: 1pt, top-edge: 0.86em, bottom-edge: -0.24em, words(said, longest: 17)))

#let cells(moves, row) = row.cells.map(cell => {
  let (brackets, action) = cell.written
  let said = if cell.effects != () { effect(cell.effects.join(" ")) }
  let next = if cell.is_fallback { text(size: 0.92em, fill: effect-ink)[Otherwise: ] } + instruction(cell)
  let exact(written, body) = if cell.effects == () { body } else { as-written(written, body) }
  if moves.columns != () {
    let dash = if cell.text != "" { " – " }
    exact(cell.text + dash + brackets + " " + action, words(cell.text, longest: 17) + dash + if said != none { said + " " } + next)
  } else {
    let gap = if cell.text != "" and said != none { " " + h(0.3em) }
    (exact(cell.text + " " + brackets, words(cell.text) + gap + said), exact(action, next))
  }
}).flatten()

#let rolls-of(row) = {
  let shown = text(weight: "bold", row.rolls)
  if row.rolls == row.written { shown } else { figure(alt: "As written: " + row.written, shown) }
}

// A column that the game has renamed reads back by its alternative text, which is its usual name.
#let headers(moves) = for (at, header) in moves.headers.enumerate() {
  let usual = ("#", ..moves.columns).at(at, default: header)
  let shown = text(size: 0.85em, weight: "medium", fill: muted, words(header, longest: 17))
  (if usual == header { shown } else { figure(alt: usual, block(width: 100%, align(left, shown))) },)
}

// A column is as wide as its longest entry, unless that would crowd out the maneuvers.
#let fitted(entries, most, share) = if entries.any(entry => entry.len() > most) { share } else { auto }

#let set-table(moves, wide) = {
  let rolls = fitted(moves.rows.map(row => row.rolls), 9, 0.5fr)
  let firsts = moves.rows.map(row => row.cells.first())
  // Sentences need the room, so beside them an action wraps.
  let actions = if firsts.any(cell => cell.effects != ()) { if wide { 8.4em } else { 5.8em } } else { fitted(firsts.map(cell => cell.instruction), 16, 0.8fr) }
  table(
    columns: if moves.columns != () { (rolls,) + (1fr,) * (moves.headers.len() - 1) } else { (rolls, 1fr, actions) },
    align: (x, _) => if x == 0 { right } else { left },
    inset: (x, _) => (left: if x == 0 { 0.2em } else { 0.8em }, right: 0pt, y: if wide or moves.columns != () { 0.4em } else { 0.29em }),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + ink } else { 0.3pt + rule }),
    table.header(..headers(moves)),
    ..moves.rows.map(row => (rolls-of(row), ..cells(moves, row))).flatten(),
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

#let set-block(moves, breakable: false, wide: false) = block(width: 100%, breakable: breakable, {
  pad(left: coin-size + 7pt, {
    block(sticky: true, below: 0.35em, width: 100%, {
      place(dx: -coin-size - 7pt, coin-spot(moves))
      heading(level: 2, bookmarked: false, {
        text(weight: "extrabold", "SET " + words(moves.name))
        if moves.title != "" { " – " + words(moves.title) }
        text(weight: "regular", fill: muted, " (" + moves.dice + ")")
      })
      if moves.lent + moves.throw != "" {
        let lent = if moves.lent != "" { text(weight: "semibold", fill: danger, moves.lent) + if moves.throw != "" { linebreak() } }
        decoration(block(above: 0.55em, inset: (bottom: 0.15em), text(size: 0.9em, lent + words(moves.throw))))
      }
    })
    set-table(moves, wide)
  })
})

#let at-least(height, body) = grid(columns: (0pt, 1fr), block(height: height), body)

// Even beside a table of one row, the coin needs its room.
#let at-least-a-coin = at-least.with(coin-size)

#let side-by-side(band) = grid(
  columns: if band.beside.all(moves => moves.columns != ()) { (1.2fr, 1fr) } else { (1fr, 1fr) },
  column-gutter: gutter,
  at-least-a-coin(set-block(band.main)),
  stack(spacing: 1em, ..band.beside.map(moves => at-least-a-coin(set-block(moves)))),
)

#let height-of(body, room) = measure(body, width: room.width).height

// Far more lines than a set can need. Measuring hundreds of sets would take a gigabyte.
#let most-lines(moves) = {
  let lines(..texts) = calc.ceil(texts.pos().map(str.len).sum() / 10)
  let cell-lines(cell) = lines(cell.text, cell.instruction, ..cell.effects)
  let row-lines(row) = calc.max(lines(row.rolls, row.rolls), ..row.cells.map(cell-lines))
  3 + lines(moves.name, moves.title, moves.lent, moves.throw) + moves.rows.map(row-lines).sum()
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

// Across the page, its heading runs in, to save a line.
#let reminder(view, across: false) = decoration(block(above: if across { 0.9em } else { 1.35em }, text(size: 0.9em, fill: muted)[
  #eyebrow[On your turn]
  #if across { h(0.4em) } else { v(0.6em, weak: true) }
  Roll in the set where your coin stands, and do what the row says. Keep rolling until
  #box[_\[other turn\]_.] The coin stays where it is. Plays #words(view.matches).
  #view.reminders.join(" ")
]))

// A solid box is one that the fighter starts with.
#let tick-box(solid: true, round: false) = box(
  width: 12pt, height: 12pt, baseline: 2.5pt, radius: if round { 6pt } else { 1.5pt },
  stroke: if solid { 1.1pt + if round { danger } else { ink } } else { (thickness: 1.1pt, paint: muted, dash: "densely-dotted") },
)

#let scale-of(scale) = scale.numbers.map(number => box(
  width: if scale.numbers.last() > 99 { 17pt } else { 14.5pt }, height: 14pt,
  stroke: if number == scale.start { 1.4pt + ink } else { 0.4pt + muted },
  align(center + horizon, text(size: 8pt, weight: if number == scale.start { "bold" } else { "regular" }, str(number))),
)).join(h(0pt, weak: true))

#let boxes(track) = if track.scales != () {
  let plus = box(width: 14pt, height: 14pt, align(center + horizon, text(size: 10pt, weight: "bold", "+")))
  let parts = track.scales.map(scale-of)
  par(leading: 4pt, if parts.len() == 1 { parts.first() } else { parts.map(box).join(plus + h(0pt, weak: true)) })
} else {
  let each = range(track.most).map(at => tick-box(solid: at < track.start, round: track.is_lives))
  each.chunks(5).map(five => five.join(h(3pt))).join(h(7pt))
}

// Each is a block, so that it reads back as a line of its own.
#let tracks(listed, width, weight: "bold") = context {
  let label(each) = block(height: 12pt, align(horizon, par(text(weight: weight, words(each.label)))))
  let indent = calc.max(0pt, ..listed.filter(each => each.scales != ()).map(each => measure(label(each)).width))
  let track(each) = if each.scales == () {
    block(stack(dir: ltr, spacing: 6pt, label(each), decoration(boxes(each))))
  } else {
    let is-beside = indent + 8pt + measure(boxes(each)).width <= width
    block(width: width, stack(
      dir: if is-beside { ltr } else { ttb }, spacing: if is-beside { 8pt } else { 3pt },
      block(width: indent + 1pt, label(each)), decoration(boxes(each)),
    ))
  }
  let (lines, left) = ((), 0pt)
  for each in listed.map(track) {
    let needed = measure(each).width
    if needed > left { lines.push(()); left = width }
    lines.last().push(each)
    left -= needed + 20pt
  }
  stack(spacing: 6pt, ..lines.map(line => stack(dir: ltr, spacing: 20pt, ..line)))
}

#let special-rules(view, width) = {
  let panel(title, body, ..looks) = block(width: 100%, inset: 8pt, radius: 4pt, above: 0.8em, below: 0.8em, ..looks, {
    decoration(block(below: 7pt, sticky: true, title))
    body
  })
  show figure: set block(spacing: 0.75em)
  let (played, unplayed) = (true, false).map(wanted => view.rules.filter(each => each.is_played == wanted))
  if played != () {
    panel(eyebrow[Special rules], stroke: 0.9pt + effect-ink, fill: effect-wash.lighten(55%), {
      for each in played { as-written(each.written, strong(each.lead) + " " + words(each.said)) }
    })
  }
  if unplayed != () {
    panel(eyebrow[Special rules · not counted in the odds], stroke: 0.6pt + muted, {
      for each in unplayed { as-written(each.written, words(each.said)) }
    })
  }
  if view.lent_tracks != () {
    let title = eyebrow[Your opponent's tracks] + h(6pt) + text(size: 8.5pt, fill: muted)[If their sheet has one of the same name, use that.]
    panel(title, stroke: (thickness: 0.7pt, paint: muted, dash: "dashed"), decoration(tracks(view.lent_tracks, width - 16pt, weight: "medium")))
  }
}

// `corner` stands at the right end.
#let masthead(view, room, corner: none) = block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 7pt), below: 1.2em, {
  show heading: set text(size: if view.name.clusters().len() > 30 { 15pt } else { 24pt })
  let width = room.width - if corner != none { measure(corner).width + gutter } else { 0pt }
  let title = block(width: width, {
    heading(level: 1, words(view.name, longest: 24))
    if view.by != "" { block(above: 7pt, par(text(fill: muted, "By: " + words(view.by)))) }
    if view.tracks != () { block(above: 8pt, tracks(view.tracks, width)) }
  })
  stack(dir: ltr, spacing: gutter, ..(title, corner).filter(part => part != none).map(align.with(bottom)))
})

// The gap beside the first set, if there is one, holds the portrait or else the description.
#let opening(view, room, arrange) = {
  let first = view.bands.first()
  let rows = first.main.rows.len()
  let has-gap = first.beside == () and rows <= 20
  let gap = (room.width - gutter) / 2.2 - coin-size - 7pt
  let beside-first(aside) = block(breakable: false, width: 100%, {
    place(top + right, align(left, aside))
    at-least(measure(aside).height, side-by-side(first))
  })
  let portrait(width, height) = decoration(fitted-picture(view.portrait, width, height, radius: 4pt))
  let lines(count) = count * 1.3 * text.size
  let (told, reminded) = (description(view.description), reminder(view, across: true))
  if view.portrait != none and has-gap {
    let shown = block(width: gap, portrait(gap, lines(14)))
    let both = stack(spacing: 1em, shown, block(width: gap, told))
    masthead(view, room)
    special-rules(view, room.width)
    if measure(both).height <= lines(15) { reminded + beside-first(both) } else { told + reminded + beside-first(shown) }
  } else {
    masthead(view, room, corner: if view.portrait != none { portrait(lines(14), lines(8)) })
    special-rules(view, room.width)
    let both = block(width: gap, told + reminder(view))
    if has-gap and measure(both).height <= lines(calc.max(rows + 4, 16)) { beside-first(both) } else {
      told + reminded + arrange(first)
    }
  }
}

#let sets-of(view) = view.bands.map(band => (band.main, ..band.beside)).flatten()

#let one-column(view, room) = {
  let portrait = if view.portrait != none { decoration(fitted-picture(view.portrait, ..wide-portrait.values(), radius: 5pt)) }
  let width = room.width - if portrait != none { measure(portrait).width + gutter } else { 0pt }
  let told = block(width: width, {
    set text(size: calc.min(12pt, text.size + 1pt))
    masthead(view, (width: width))
    special-rules(view, width)
    description(view.description)
    text(size: calc.min(10pt, text.size), reminder(view, across: true))
  })
  block(stack(dir: ltr, spacing: gutter, ..(told, portrait).filter(part => part != none)))
  for moves in sets-of(view) { at-least-a-coin(set-block(moves, wide: true)) }
}

// On a single page nothing can be split, so no band need be measured.
#let set-in(view, room, size: usual-size, wide: false, single: true) = {
  set text(size: size)
  set par(leading: 0.45em, spacing: 1.5em)
  show heading.where(level: 2): set text(size: size * 1.1, weight: "semibold")
  show heading: set block(spacing: 0pt)
  context if wide { one-column(view, room) } else {
    let arrange(band) = if single { side-by-side(band) } else { band-block(band, room) }
    opening(view, room, arrange)
    for band in view.bands.slice(1) { arrange(band) }
  }
}

// About a sheet's height, or less.
#let least-height(view, room, size: usual-size, wide: false) = if wide {
  let top = if view.portrait == none { 90pt } else { 130pt }
  top + sets-of(view).map(moves => 3.9 + 1.49 * moves.rows.len()).sum() * size
} else {
  let letters = ((room.width - gutter) * 1.2 / 2.2 - coin-size - 7pt - 8.4 * size) / (0.41 * size)
  let wraps(row) = if row.cells.first().text.clusters().len() > letters { 1.14 } else { 0 }
  let band-lines(band) = 3.6 + band.main.rows.map(row => 1.27 + wraps(row)).sum()
  20pt + view.bands.map(band-lines).sum() * size
}

#let sheet(view) = context {
  let room = (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom)
  // `words` leaves a word whole if it fits its narrow column at the usual size.
  let has-long-word = json.encode((view.bands, view.description)).replace("\"", " ").contains(word)
  let narrow-sizes = text-sizes.filter(size => size <= usual-size or not has-long-word)
  let cells = sets-of(view).map(moves => moves.rows.map(row => row.cells)).flatten()
  let is-wordy = cells.filter(cell => cell.effects.map(str.len).sum(default: 0) > 50).len() > 2
  let layouts = (wide-sizes + if is-wordy { wordy-sizes }).map(size => (size: size, wide: true)) + narrow-sizes.map(size => (size: size))
  let likely = layouts.filter(each => least-height(view, room, ..each) <= room.height)
  // Measuring takes as long as setting, so the best layout is simply tried. If that makes a second
  // page, Typst sets the document again, and the label keeps it from going back to that layout.
  let has-overflowed = likely != () and (counter(page).final().first() > 1 or query(<overflowed>) != ())
  let chosen = if not has-overflowed { likely.at(0, default: none) } else {
    likely.slice(1).find(each => height-of(set-in(view, room, ..each), room) <= room.height)
  }
  if has-overflowed [#metadata(none) <overflowed>]
  if chosen == none { set-in(view, room, single: false) } else { set-in(view, room, ..chosen) }
}

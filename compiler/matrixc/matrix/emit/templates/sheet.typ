// A sheet's parts. matrixc reads it back through the PDF's tags, so everything outside
// `decoration` and `as-written` is the sheet language's own wording, in the author's own order.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": fitted-picture

#let margin = (x: 13mm, top: 11mm, bottom: 13mm)
#let coin-size = 40pt
#let effect-ink = rgb("#6b3f00")
#let effect-wash = rgb("#fbeccb")
#let gutter = 16pt
// As in the flow charts, whatever the theme: in a red one, a win must not look like a loss.
#let victory = rgb("#0a6b47")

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
    win: (weight: "bold", fill: victory),
    kill: (weight: "bold", fill: victory),
    lose: (weight: "bold", fill: danger),
    draw: (weight: "bold"),
    others_set: (weight: "semibold"),
  )
  // A line may break after the comma of `Go to B, [other turn]`.
  let whole(part) = if part.len() < 14 { box(part) } else { words(part) }
  text(..looks.at(cell.action), cell.instruction.split(", ").map(whole).join(", "))
}

#let marked = if low-ink { underline.with(offset: 2pt, stroke: 0.4pt) } else {
  highlight.with(fill: effect-wash, radius: 1.5pt, extent: 1pt, top-edge: 0.86em, bottom-edge: -0.24em)
}
#let effect(said) = text(fill: effect-ink, marked(words(said, longest: 17)))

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

// `air` is added above and below each row.
#let set-table(moves, wide, air) = context {
  let rolls = fitted(moves.rows.map(row => row.rolls), 9, 0.5fr)
  let firsts = moves.rows.map(row => row.cells.first())
  // Sentences need the room, so beside them an action wraps.
  let actions = if firsts.any(cell => cell.effects != ()) { measure[\[other turn\]].width + if wide { 3.7em } else { 1.1em } } else { fitted(firsts.map(cell => cell.instruction), 16, 0.8fr) }
  table(
    columns: if moves.columns != () { (rolls,) + (1fr,) * (moves.headers.len() - 1) } else { (rolls, 1fr, actions) },
    align: (x, _) => if x == 0 { right } else { left },
    inset: (x, y) => (left: if x == 0 { 0.2em } else { 0.8em }, right: 0pt, y: if wide { 0.36em } else { 0.29em } + if y > 0 { air } else { 0pt }),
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

#let at-least(height, body) = grid(columns: (0pt, 1fr), block(height: height), body)

// The coin stands beside a wide table, and above a narrow one.
#let set-block(moves, wide, air: 0pt, breakable: false) = block(width: 100%, breakable: breakable, {
  let indent = coin-size + 7pt
  let title = {
    // A font for titles can be hard to read in capitals, at this size.
    heading(level: 2, bookmarked: false, {
      set text(..text-font, weight: "semibold", style: "normal")
      text(weight: "extrabold", fill: accent, "SET " + words(moves.name))
      if moves.title != "" { " – " + words(moves.title) }
      text(weight: "regular", fill: muted, " " + box("(" + moves.dice + ")"))
    })
    if moves.lent + moves.throw != "" {
      let lent = if moves.lent != "" { text(weight: "semibold", fill: danger, moves.lent) + if moves.throw != "" { linebreak() } }
      decoration(block(above: 0.55em, inset: (bottom: 0.15em), text(size: 0.9em, lent + words(moves.throw))))
    }
  }
  block(sticky: true, below: if wide { 0.35em } else { 0.1em }, width: 100%, inset: (left: indent), {
    place(dx: -indent, coin-spot(moves))
    if wide { title } else { at-least(coin-size, align(horizon, title)) }
  })
  pad(left: if wide { indent } else { 0pt }, set-table(moves, wide, air))
})

// The `>` and the `|` are for reading back, so they take no room and no ink. Without the `>`, a
// description such as "2 swords" would be taken for a row.
// They hang in the margin, since pdfium drops a letter that is drawn on top of its like.
#let unseen(mark) = h(-4pt) + text(size: 0.5pt, fill: white.transparentize(100%), mark) + h(3.5pt)

#let description(parts) = for (index, part) in parts.enumerate() {
  let mark = if index == 0 { ">\u{A0}" } else { ">\u{A0}|\u{A0}" }
  par(leading: 0.5em, spacing: 0.85em, unseen(mark) + words(part))
}

#let reminder(view) = decoration(block(above: 0.9em, text(size: 0.9em, fill: muted)[
  #eyebrow[On your turn] #h(0.4em)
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
  let label(each) = block(height: 12pt, align(horizon, {
    let shown = text(weight: weight, words(each.label))
    if each.is_lent { figure(alt: "As written: " + each.label, [Your opponent's ] + shown) } else { par(shown) }
  }))
  let indent = calc.max(0pt, ..listed.filter(each => each.scales != ()).map(each => measure(label(each)).width))
  let track(each) = {
    let (lead, marks) = (label(each), decoration(boxes(each)))
    if each.scales != () { lead = block(width: indent + 1pt, lead) }
    let beside = block(stack(dir: ltr, spacing: 6pt, lead, marks))
    let fits = measure(beside).width <= width
    if fits and each.scales == () { beside } else {
      block(width: width, if fits { beside } else { stack(spacing: 3pt, label(each), marks) })
    }
  }
  stack(spacing: 6pt, ..in-rows(listed.map(track), width, 20pt))
}

#let special-rules(view, width) = {
  let panel(title, body, ..looks) = block(width: 100%, inset: 8pt, radius: 4pt, above: 0.8em, below: 0.8em, ..looks, {
    decoration(block(below: 7pt, sticky: true, title))
    body
  })
  show figure: set block(spacing: 0.75em)
  let (played, unplayed) = (true, false).map(wanted => view.rules.filter(each => each.is_played == wanted))
  if played != () {
    panel(eyebrow[Special rules], stroke: 0.9pt + effect-ink, fill: if not low-ink { effect-wash.lighten(55%) }, {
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

#let masthead(view, width) = block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 7pt), below: 0.9em, {
  show heading: set text(size: if view.name.clusters().len() > 30 { 15pt } else { 24pt })
  heading(level: 1, words(view.name, longest: 24))
  if view.by != "" { block(above: 7pt, par(text(fill: muted, "By: " + words(view.by)))) }
  if view.tracks != () { block(above: 8pt, tracks(view.tracks, width)) }
})

// All that stands above the sets. The portrait grows with the text.
#let opening(view, room, size) = context {
  let side = (calc.min(size, 16pt) - 4pt) * if low-ink { 9 } else { 15 } + 20pt
  let portrait = if view.portrait != none { decoration(fitted-picture(view.portrait, side * 1.25, side, radius: 5pt)) }
  let width = room.width - if portrait != none { measure(portrait).width + gutter } else { 0pt }
  let told = block(width: width, {
    set text(size: calc.min(12pt, size + 0.5pt))
    masthead(view, width)
    special-rules(view, width)
    description(view.description)
    text(size: calc.min(10pt, size), reminder(view))
  })
  block(stack(dir: ltr, spacing: gutter, ..(told, portrait).filter(part => part != none)))
}

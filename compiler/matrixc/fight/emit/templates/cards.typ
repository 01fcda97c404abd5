// A poker-size card and its back, each with `bleed` all round. The lengths match fitting.py.
#import "/fight/emit/templates/art.typ": *
#import "/output/templates/picture.typ": filling, picture

#let card-width = 2.5in
#let card-height = 3.5in
#let full-bleed = 0.125in
#let text-width = 148pt
#let text-height = 166pt
#let header-height = 52pt
#let largest-window = 120pt
#let smallest-window = 30pt
#let gold = rgb("#e2b659")

// Typst never breaks a word, so one that is wider than the card is given places to break.
#let fitted-words(string, width) = context {
  let whole(word) = if word.len() < 5 or measure(word).width <= width { word } else {
    word.clusters().join("\u{200B}")
  }
  string.split(" ").map(whole).join(" ")
}

// The sizes were chosen from guessed widths. If a font is wider still, the text shrinks to fit.
#let shrunk(body, width, height) = context {
  let whole = block(width: width, body)
  let needed = measure(whole).height
  if needed <= height { whole } else { scale(height / needed * 100%, reflow: true, whole) }
}

#let title(words, size, width, height) = shrunk({
  set par(leading: 0pt)
  text(size: size, weight: "black", top-edge: 0.85em, bottom-edge: -0.22em, fitted-words(words, width))
}, width, height)

#let card-text(item, size, colour) = block(below: 0pt, above: 0pt, inset: (bottom: size / 2), width: 100%, {
  set text(top-edge: 0.92em, bottom-edge: -0.26em)
  set par(leading: 0pt)
  if item.style == "name" {
    text(size: 1.3 * size, weight: "extrabold", fill: colour, fitted-words(item.words, text-width))
  } else if item.style == "flavour" {
    align(center, text(size: 0.92 * size, style: "italic", fill: muted, fitted-words(item.words, text-width)))
  } else if item.style == "boxes" {
    let tick = box(width: 1.15 * size, height: 1.15 * size, radius: 1.5pt, fill: white, stroke: 0.8pt + colour)
    set par(leading: 0.25 * size)
    pad(left: 1.75 * size, item.words.clusters().map(_ => tick).join(h(0.3 * size, weak: true)))
  } else {
    grid(
      columns: (1.75 * size, 1fr), align: top,
      icon(item.icon, 1.2 * size, colour: colour, weight: 2.1),
      text(size: size, {
        text(weight: "bold", item.lead)
        fitted-words(item.words.slice(item.lead.len()), text-width - 1.75 * size)
      }),
    )
  }
})

#let stat-row(stats, colour) = block(above: 0pt, below: 0pt, height: 28pt, grid(
  columns: (1fr,) * stats.len(), column-gutter: 4pt, rows: 28pt, align: top,
  ..stats.map(((number, caption)) => block(
    width: 100%, height: 23pt, radius: 3pt, fill: wash(colour, 12%),
    align(center + horizon, stack(
      spacing: 2.5pt,
      text(size: 13pt, weight: "black", fill: colour, number),
      text(size: 7pt, weight: "medium", caption),
    )),
  )),
))

#let number-grid(rows, colour) = {
  set text(size: 6pt)
  let cell(x, y, value) = if x == 0 or y == 0 { text(weight: "bold", fill: colour, value) } else { value }
  table(
    columns: (1fr,) * rows.first().len(), rows: calc.min(14pt, 125pt / rows.len()), inset: 0pt, align: center + horizon,
    stroke: (x, y) => (
      bottom: if y == 0 { 0.6pt + colour } else { 0.25pt + rule },
      right: if x == 0 { 0.6pt + colour } else if calc.rem(x, 4) == 0 { 0.25pt + rule },
    ),
    ..rows.enumerate().map(((y, row)) => row.enumerate().map(((x, value)) => cell(x, y, value))).flatten(),
  )
}

#let rays(colour) = place(center + horizon, image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-150 -150 300 300'><path d='" + data.rays
      + "' fill='" + rgb(colour).to-hex() + "'/></svg>",
  ),
  format: "svg", width: 300pt, height: 300pt,
))

// `margin` is how far the edges of the place will be cut off.
#let art(art, margin) = {
  if art.filling != none { place(filling(art.filling, if art.keeps_top { top } else { horizon })) }
  if art.whole != none {
    // A cut-out keeps clear of the edges, where a picture with a background reaches them.
    let inset = if art.filling == none { (x: margin.x + 10pt, y: margin.y + 5pt) } else { margin }
    place(block(width: 100%, height: 100%, inset: inset, picture(art.whole, width: 100%, height: 100%, fit: "contain")))
  }
}

#let emblem(face, colour, height) = {
  let size = calc.min(74pt, height * 0.7)
  let badge = medallion(
    size, fill: colour, stroke: size / 24 + parchment,
    if face.initial == "" { icon(face.emblem, size * 0.64, colour: white, weight: 1.5) } else {
      // In our own font, an O would pass for a number.
      text(font: "Libertinus Serif", stretch: 100%, size: size * 0.75, weight: "bold", fill: gold, face.initial)
    },
  )
  let figure = text(size: size * 0.68, weight: "black", fill: colour, face.figure)
  let row = if face.figure == "" { (badge,) } else { (badge, figure) }
  place(center + horizon, grid(columns: row.len(), column-gutter: size / 9, align: horizon, ..row))
}

#let window(face, colour, height, bleed) = decoration(block(
  width: card-width + 2 * bleed, height: height, clip: true, fill: wash(colour, 16%),
  {
    rays(wash(colour, 27%))
    if face.art == none { emblem(face, colour, height) } else {
      // The heading overlaps the first point.
      place(dy: 1pt, block(width: 100%, height: height - 1pt, art(face.art, (x: bleed, y: 0pt))))
    }
  },
))

#let header(face, colour) = {
  let badge = if face.number == none { icon(face.badge, 19pt, colour: colour, weight: 2) } else {
    let (number, caption) = face.number
    align(center, stack(
      spacing: 2pt,
      text(size: calc.min(16pt, 46pt / number.len()), weight: "black", fill: colour, number),
      text(size: 5.5pt, weight: "bold", fill: colour, upper(caption)),
    ))
  }
  set text(fill: white)
  place(dx: 11pt, dy: 11.5pt, medallion(30pt, badge, fill: parchment))
  place(dx: 47pt, dy: 13pt, box(width: 122pt, {
    label-text(face.label, wash(colour, 14%), size: 7pt)
    h(1fr)
    text(size: 7pt, weight: "medium", fill: wash(colour, 14%), face.corner)
  }))
  place(dx: 47pt, dy: 20.5pt, block(
    height: 27pt, align(horizon, title(face.name, face.name_size * 1pt, 122pt, 27pt)),
  ))
}

#let card-body(face, size, colour) = {
  if face.stats != () { stat-row(face.stats, colour) }
  if face.grid != () { block(above: 0pt, below: 4pt, number-grid(face.grid, colour)) }
  face.texts.map(item => card-text(item, size, colour)).join()
}

#let blank(colour, bleed, body) = block(
  width: card-width + 2 * bleed, height: card-height + 2 * bleed, fill: colour, clip: true, body,
)

#let card(face, bleed) = context {
  let colour = ink-of(face.ink)
  let spare-at(size) = text-height - measure(block(width: text-width, card-body(face, size, colour))).height
  // Our own font is narrower than the guess, so small type can often grow.
  let size = face.size * 1pt
  while size < 8.5pt and spare-at(size + 0.5pt) >= face.window * 1pt { size += 0.5pt }
  let (body, spare) = (card-body(face, size, colour), spare-at(size))
  let depth = calc.min(calc.max(spare, face.window * 1pt), largest-window)
  if face.emblem == "" or depth < smallest-window { depth = 0pt }
  blank(colour, bleed, place(dx: bleed, dy: bleed, block(width: card-width, height: card-height, {
    if depth > 0pt { place(dx: -bleed, dy: header-height - 1pt, window(face, colour, depth + 1pt, bleed)) }
    // Some viewers leave the edge of a clipped drawing ragged, so the heading overlaps it.
    place(dx: -bleed, rect(width: card-width + 2 * bleed, height: header-height, fill: colour))
    header(face, colour)
    place(dx: 8pt, dy: header-height + depth, block(
      width: text-width + 16pt, height: text-height + 11pt - depth, fill: parchment,
      radius: (bottom: 5pt, top: if depth == 0pt { 5pt } else { 0pt }),
      inset: (x: 8pt, top: 7pt, bottom: 4pt),
      align(horizon, shrunk(body, text-width, text-height - depth)),
    ))
    place(bottom + center, dy: -12.5pt, text(size: 7.5pt, weight: "medium", fill: white, face.footer))
  })))
}

#let back(back, bleed) = blank(ink-of("duelist"), bleed, {
  let middle = place.with(center + horizon)
  rays(rgb("#2c3138"))
  if back.art != none { decoration(art(back.art, (x: bleed, y: bleed))) } else {
    middle(rect(width: card-width - 24pt, height: card-height - 24pt, radius: 6pt, stroke: 1.2pt + gold))
    middle(rect(width: card-width - 30pt, height: card-height - 30pt, radius: 4pt, stroke: 0.4pt + gold))
    middle(dy: -66pt, medallion(
      50pt, icon("duel", 33pt, colour: gold, weight: 1.4), fill: ink-of("duelist"), stroke: 1.2pt + gold,
    ))
    set text(fill: parchment)
    middle(dy: 6pt, title(back.title, back.title_size * 1pt, 124pt, 70pt))
    middle(dy: 64pt, stack(dir: ltr, spacing: 5pt, ..("move", "attack", "block").map(name => medallion(
      24pt, icon(name, 15pt, colour: white, weight: 1.9), fill: ink-of(name), stroke: 0.8pt + gold,
    ))))
    middle(dy: 95pt, shrunk(text(size: 8pt, fill: gold, fitted-words(back.by, 124pt)), 124pt, 18pt))
  }
})

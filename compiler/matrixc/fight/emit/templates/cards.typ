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
  text(size: size, weight: "black", top-edge: 0.85em, bottom-edge: -0.22em, titled(fitted-words(words, width)))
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
    width: 100%, height: 23pt, radius: 3pt, fill: tint(colour, 12%),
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

#let rays(colour) = if not low-ink { place(center + horizon, image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-150 -150 300 300'><path d='" + data.rays
      + "' fill='" + rgb(colour).to-hex() + "'/></svg>",
  ),
  format: "svg", width: 300pt, height: 300pt,
)) }

// `margin` is how far the edges of the place will be cut off.
#let art(art, margin) = {
  if art.filling != none and not (low-ink and art.whole != none) { place(filling(art.filling, if art.keeps_top { top } else { horizon })) }
  if art.whole != none {
    // A cut-out keeps clear of the edges, where a picture with a background reaches them.
    let inset = if art.filling == none { (x: margin.x + 10pt, y: margin.y + 5pt) } else { margin }
    place(block(width: 100%, height: 100%, inset: inset, picture(art.whole, width: 100%, height: 100%, fit: "contain")))
  }
}

#let headline(emblem, colour, size) = {
  set text(fill: colour)
  let small = calc.max(6.5pt, size * 0.14)
  let (figure, caption, proviso) = (emblem.figure, emblem.caption, emblem.proviso)
  let lines = (
    if figure != "" { text(size: size * 0.62, weight: "black", figure) },
    ..(if figure == "" { caption.replace(" ", "\n", count: 1).split("\n") } else { (caption,) }).map(part => text(
      size: if figure == "" { small * 1.4 } else { small }, weight: "extrabold", tracking: 0.05em, upper(part),
    )),
    if proviso != "" { text(size: small * 0.95, style: "italic", proviso) },
  ).filter(each => each != none)
  if size < 32pt { narrowed(lines.join(h(3pt)), 120pt) } else {
    stack(spacing: small * 0.45, ..lines.map(each => align(left, narrowed(each, 138pt - size))))
  }
}

#let emblem(face, colour, height) = {
  let size = calc.min(if face.emblem.caption == "" { 74pt } else { 66pt }, height * 0.7)
  let (ground, drawn) = solid(colour)
  let badge = medallion(
    size, fill: ground, stroke: if low-ink { 1pt + colour } else { size / 24 + parchment },
    if face.initial == "" { icon(face.emblem.icon, size * 0.64, colour: drawn, weight: 1.5) } else {
      // In our own font, an O would pass for a number.
      text(font: "Libertinus Serif", stretch: 100%, size: size * 0.75, weight: "bold", fill: if low-ink or data.frame != none { drawn } else { gold }, face.initial)
    },
  )
  let row = if face.emblem.caption == "" { (badge,) } else { (badge, headline(face.emblem, colour, size)) }
  place(center + horizon, grid(columns: row.len(), column-gutter: size / 9, align: horizon, ..row))
}

#let window(face, colour, height, bleed) = decoration(block(
  width: card-width + 2 * bleed, height: height, clip: true, fill: tint(colour, 16%),
  {
    rays(wash(colour, 27%))
    if face.art == none { emblem(face, colour, height) } else {
      // The heading overlaps the first point.
      place(dy: 1pt, block(width: 100%, height: height - 1pt, art(face.art, (x: calc.max(0pt, bleed), y: 0pt))))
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
  let (_, drawn) = frame(colour)
  set text(fill: drawn)
  let rim = if low-ink or data.frame != none { 1pt + colour }
  place(dx: 11pt, dy: 11.5pt, medallion(30pt, narrowed(badge, 27pt), fill: parchment, stroke: rim))
  let corner = narrowed(text(size: 7pt, weight: "medium", face.corner), 50pt)
  place(dx: 47pt, dy: 13pt, context grid(
    columns: (120pt - measure(corner).width, auto), column-gutter: 2pt, align: horizon,
    narrowed(label-text(face.label, drawn, size: 7pt), 118pt - measure(corner).width), corner,
  ))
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
  let (ground, drawn) = frame(colour)
  let spare-at(size) = text-height - measure(block(width: text-width, card-body(face, size, colour))).height
  // Our own font is narrower than the guess, so small type can often grow.
  let size = face.size * 1pt
  while size < 8.5pt and spare-at(size + 0.5pt) >= face.window * 1pt { size += 0.5pt }
  let (body, spare) = (card-body(face, size, colour), spare-at(size))
  let depth = calc.min(calc.max(spare, face.window * 1pt), largest-window)
  if face.emblem == none or depth < smallest-window { depth = 0pt }
  blank(ground, bleed, place(dx: bleed, dy: bleed, block(width: card-width, height: card-height, {
    // With low ink, the window keeps within the outline.
    let beyond = if low-ink { -8pt } else { bleed }
    if depth > 0pt { place(dx: -beyond, dy: header-height - 1pt, window(face, colour, depth + 1pt, beyond)) }
    // Some viewers leave the edge of a clipped drawing ragged, so the heading overlaps it.
    place(dx: -bleed, rect(width: card-width + 2 * bleed, height: header-height, fill: ground))
    header(face, colour)
    place(dx: 8pt, dy: header-height + depth, block(
      width: text-width + 16pt, height: text-height + 11pt - depth, fill: parchment,
      radius: (bottom: 5pt, top: if depth == 0pt { 5pt } else { 0pt }),
      inset: (x: 8pt, top: 7pt, bottom: 4pt),
      align(horizon, shrunk(body, text-width, text-height - depth)),
    ))
    if low-ink {
      place(dx: 8pt, dy: header-height, rect(width: text-width + 16pt, height: text-height + 11pt, radius: 3pt, stroke: 1pt + colour))
    }
    place(bottom + center, dy: -12.5pt, narrowed(text(size: 7.5pt, weight: "medium", fill: drawn, face.footer), 156pt))
  })))
}

#let back(back, bleed) = blank(frame(ink-of("duelist")).first(), bleed, {
  let middle = place.with(center + horizon)
  let (ground, drawn) = frame(ink-of("duelist"))
  let gold = if low-ink { drawn } else if data.frame == none { gold } else { rgb(data.frame.trim) }
  rays(color.mix((ground, 93%), (drawn, 7%), space: rgb))
  if back.art != none { decoration(art(back.art, (x: bleed, y: bleed))) } else {
    middle(rect(width: card-width - 24pt, height: card-height - 24pt, radius: 6pt, stroke: 1.2pt + gold))
    middle(rect(width: card-width - 30pt, height: card-height - 30pt, radius: 4pt, stroke: 0.4pt + gold))
    middle(dy: -66pt, medallion(
      50pt, icon("duel", 33pt, colour: gold, weight: 1.4), fill: ground, stroke: 1.2pt + gold,
    ))
    set text(fill: drawn)
    middle(dy: 6pt, title(back.title, back.title_size * 1pt, 124pt, 70pt))
    middle(dy: 64pt, stack(dir: ltr, spacing: 5pt, ..("move", "attack", "block").map(name => medallion(
      24pt, icon(name, 15pt, colour: solid(ink-of(name)).last(), weight: 1.9), fill: solid(ink-of(name)).first(), stroke: 0.8pt + gold,
    ))))
    middle(dy: 95pt, shrunk(text(size: 8pt, fill: gold, fitted-words(back.by, 124pt)), 124pt, 18pt))
  }
})

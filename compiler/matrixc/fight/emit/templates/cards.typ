// Poker-size cards, nine to a page. The lengths match fitting.py.
#import "/fight/emit/templates/art.typ": *

#let card-width = 2.5in
#let card-height = 3.5in
#let text-width = 148pt
#let text-height = 186pt

// Typst never breaks a word, so one that is wider than the card is given places to break.
#let fitted-words(string, width) = context {
  let whole(word) = if word.len() < 5 or measure(word).width <= width { word } else {
    word.clusters().join("\u{200B}")
  }
  string.split(" ").map(whole).join(" ")
}

#let card-text(item, size, colour) = block(below: 0pt, above: 0pt, inset: (bottom: size / 2), {
  set text(top-edge: 0.92em, bottom-edge: -0.26em)
  set par(leading: 0pt)
  if item.style == "name" {
    text(size: 1.55 * size, weight: "extrabold", fitted-words(item.words, text-width))
  } else if item.style == "flavour" {
    text(size: 0.92 * size, style: "italic", fill: muted, fitted-words(item.words, text-width))
  } else if item.style == "boxes" {
    let tick = box(width: 1.15 * size, height: 1.15 * size, radius: 1.5pt, stroke: 0.7pt + colour)
    set par(leading: 0.25 * size)
    pad(left: 1.75 * size, item.words.clusters().map(_ => tick).join(h(0.3 * size, weak: true)))
  } else {
    grid(
      columns: (1.75 * size, 1fr),
      icon(item.icon, 1.2 * size, colour: colour, weight: 2),
      text(size: size, fitted-words(item.words, text-width - 1.75 * size)),
    )
  }
})

#let emblem(face, colour) = layout(room => {
  let size = calc.min(66pt, room.height * 0.74)
  let badge = box({
    hexagon(size, stroke: 0.7pt + colour)
    place(center + horizon, icon(face.emblem, size * 0.64, colour: colour, weight: 1.15))
  })
  let figure = text(size: size * 0.6, weight: "light", fill: colour, face.figure)
  let row = if face.figure == "" { (badge,) } else { (badge, figure) }
  decoration(block(width: 100%, height: 100%, inset: (bottom: 4pt), align(
    center + horizon, grid(columns: row.len(), column-gutter: 9pt, align: horizon, ..row),
  )))
})

#let number-grid(rows, colour) = {
  set text(size: 6pt)
  let cell(x, y, value) = if x == 0 or y == 0 { text(weight: "bold", fill: colour, value) } else { value }
  table(
    columns: (1fr,) * rows.first().len(), rows: 11pt, inset: 0pt, align: center + horizon,
    stroke: (x, y) => (
      bottom: if y == 0 { 0.6pt + colour } else { 0.25pt + rule },
      right: if x == 0 { 0.6pt + colour } else if calc.rem(x, 4) == 0 { 0.25pt + rule },
    ),
    ..rows.enumerate().map(((y, row)) => row.enumerate().map(((x, value)) => cell(x, y, value))).flatten(),
  )
}

// The sizes were chosen from guessed widths. If a font is wider still, the text shrinks to fit.
#let shrunk(body) = context {
  let needed = measure(block(width: text-width, body)).height
  if needed <= text-height { body } else {
    scale(text-height / needed * 100%, reflow: true, block(width: text-width, body))
  }
}

#let card-body(face, colour) = {
  let texts = face.texts.map(item => card-text(item, face.size * 1pt, colour))
  if face.emblem != "" {
    grid(columns: 100%, rows: (auto, 1fr, auto), texts.first(), emblem(face, colour), texts.slice(1).join())
  } else if face.grid != () {
    grid(columns: 100%, rows: (1fr, auto), number-grid(face.grid, colour), texts.join())
  } else {
    shrunk(texts.join())
  }
}

#let card(face) = {
  let colour = ink-of(face.ink)
  block(width: card-width, height: card-height, inset: 7.5pt, block(
    width: 100%, height: 100%, radius: 7pt, stroke: 0.9pt + colour, inset: (x: 8.5pt, top: 9pt),
    grid(
      columns: text-width, rows: (12pt, 6pt, text-height, 4pt, 20pt),
      grid.cell(stroke: (bottom: 1.6pt + colour), {
        label-text(face.label, colour)
        h(1fr)
        text(size: 7pt, weight: "semibold", fill: muted, face.corner)
      }),
      none,
      card-body(face, colour),
      none,
      grid.cell(
        align: horizon, stroke: (top: if face.footer != "" { 0.3pt + rule }),
        text(size: 7pt, fill: muted, face.footer),
      ),
    ),
  ))
}

// Printers leave a page's edge blank, so each corner also has a small cross.
#let cut-marks(columns, rows) = decoration({
  let mark(x, y, across, down) = place(top + left, line(
    start: (x, y), end: (x + across, y + down), stroke: 0.3pt + ink,
  ))
  for column in range(columns + 1) {
    for row in range(rows + 1) {
      let (x, y) = (column * card-width, row * card-height)
      let reach(outer) = if outer { 16pt } else { 4pt }
      mark(x - reach(column == 0), y, reach(column == 0) + reach(column == columns), 0pt)
      mark(x, y - reach(row == 0), 0pt, reach(row == 0) + reach(row == rows))
    }
  }
})

#let card-pages(pages) = for faces in pages {
  page(margin: 0pt, footer: none, place(center + horizon, block(
    width: 3 * card-width, height: 3 * card-height,
    {
      cut-marks(calc.min(3, faces.len()), calc.ceil(faces.len() / 3))
      align(top + left, grid(columns: (card-width,) * 3, rows: card-height, ..faces.map(card)))
    },
  )))
}

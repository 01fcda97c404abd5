// Cards on paper, with marks to cut by. If the game has a back, each page is followed by its backs.
#import "/fight/emit/templates/cards.typ": *

#let bleed = if data.bleed { full-bleed } else { 0pt }
// Three cards with bleed would leave no room on A4 for marks.
#let across = if data.bleed { 2 } else { 3 }
#let cell = (width: card-width + 2 * bleed, height: card-height + 2 * bleed)

// The marks stand outside the cards. A printer may leave a page's edge blank, so cards that
// touch are also parted by a line.
#let cut-marks(columns, rows) = decoration({
  let (width, height) = (columns * cell.width, rows * cell.height)
  let cuts(count, step) = range(count).map(n => (n * step + bleed, (n + 1) * step - bleed)).flatten().dedup()
  let parting = if low-ink { rule } else { frame(ink).last() }
  let mark(start, end, paint) = place(line(start: start, end: end, stroke: 0.4pt + paint))
  for x in cuts(columns, cell.width) {
    mark((x, -18pt), (x, -2pt), ink)
    mark((x, height + 2pt), (x, height + 18pt), ink)
    if not data.bleed { mark((x, 0pt), (x, height), parting) }
  }
  for y in cuts(rows, cell.height) {
    mark((-18pt, y), (-2pt, y), ink)
    mark((width + 2pt, y), (width + 18pt, y), ink)
    if not data.bleed { mark((0pt, y), (width, y), parting) }
  }
})

// Up the side margins, each between the marks of one row.
#let credits = for (at, words) in data.credits.enumerate() {
  place(
    dx: if at < 2 { -9pt } else { across * cell.width + 4pt },
    dy: (calc.rem(at, 2) + 1) * cell.height - 14pt,
    rotate(-90deg, origin: top + left, text(size: 6.5pt, fill: muted, words)),
  )
}

#let sheet(body) = page(margin: 0pt, footer: none, place(center + horizon, block(
  width: across * cell.width, height: across * cell.height, align(top + left, body),
)))

#let laid-out(cards, column-of) = for (at, each) in cards.enumerate() {
  place(dx: column-of(calc.rem(at, across)) * cell.width, dy: calc.quo(at, across) * cell.height, each)
}

#let card-pages(all) = for faces in all.chunks(across * across) {
  sheet({
    laid-out(faces.map(face => card(face, bleed)), column => column)
    cut-marks(calc.min(across, faces.len()), calc.ceil(faces.len() / across))
    credits
  })
  // Turned over its long edge, a sheet has its columns the other way round.
  if data.back != none {
    sheet(laid-out(faces.map(_ => back(data.back, bleed)), column => across - 1 - column))
  }
}

// An arena: its hexes and each fighter's boxes for dice and cards.
#import "/fight/emit/templates/art.typ": *
#import "/output/templates/picture.typ": picture

#let boxes = (("move", "Move"), ("attack", "Attack"), ("block", "Block"))

// The colours of a hex: its ground, and what is drawn on it.
#let colours(look, name) = {
  let colour = ink-of(name)
  if look == "blocked" { solid(colour) } else { (tint(colour, (plain: 7%, start: 20%, special: 30%).at(look)), colour) }
}

#let symbol(spot, size, colour, weight) = if spot.art == none { icon(spot.icon, size, colour: colour, weight: weight) } else {
  let (filling, whole, ..) = spot.art
  let fitted(source, fit) = decoration(picture(source, width: 1.2 * size, height: 1.2 * size, fit: fit))
  if whole == none { box(radius: 50%, clip: true, fitted(filling, "cover")) } else { fitted(whole, "contain") }
}

#let hex(spot, size) = box({
  let (ground, colour) = colours(spot.look, spot.ink)
  hexagon(size, fill: ground, stroke: calc.min(0.9pt, size / 40) + ink-of("floor"))
  let put(down, body) = place(center + horizon, dy: down * size, body)
  if spot.look != "plain" { put(0, hexagon(size * 0.92, stroke: size / (if low-ink and spot.look == "blocked" { 28 } else { 120 }) + colour)) }
  put(-0.37, text(size: size * 0.105, fill: colour, spot.label))
  if spot.icon != "" {
    put(-0.06, narrowed(grid(
      columns: 2, align: horizon,
      symbol(spot, size * 0.4, colour, 1.6),
      text(size: size * 0.24, weight: "black", fill: colour, spot.figure),
    ), size * 0.84))
    put(0.25, narrowed(text(size: size * 0.115, weight: "bold", fill: colour, spot.name), size * 0.78))
  } else if spot.name != "" {
    put(0, text(size: size * 0.4, weight: "black", fill: colour, spot.name))
    if spot.look == "start" { put(0.27, label-text("start", colour, size: size * 0.085)) }
  }
})

// Slightly larger hexes underneath give the arena its wall.
#let hexes(drawing, size) = block(width: drawing.width * size, height: drawing.height * size, {
  let at(spot, body) = place(top + left, dx: (spot.x - 0.5) * size, dy: (spot.y - 1 / calc.sqrt(3)) * size, body)
  let wall = hexagon(size, stroke: (paint: ink-of("duelist"), thickness: size / (if low-ink { 28 } else { 11 }), join: "round"))
  for spot in drawing.spots { at(spot, wall) }
  for spot in drawing.spots { at(spot, hex(spot, size)) }
})

#let box-row(side, height, hint) = grid(
  columns: (2.5in,) * 3,
  ..boxes.map(((name, title)) => block(width: 100%, height: height, inset: (x: 2pt), block(
    width: 100%, height: 100%, radius: 7pt, clip: true, fill: tint(ink-of(name), 7%), stroke: 1.2pt + ink-of(name),
    {
      let (ground, drawn) = solid(ink-of(name))
      place(top, block(width: 100%, fill: ground, inset: (x: 7pt, y: 3pt), grid(
        columns: (16pt, 1fr, auto), align: horizon,
        icon(name, 12pt, colour: drawn, weight: 2),
        label-text(title, drawn, size: 9pt),
        text(size: 7.5pt, fill: drawn, "Fighter " + side + "’s " + hint),
      )))
      if hint == "card" { place(center + horizon, icon(name, 84pt, colour: wash(ink-of(name), 30%), weight: 1.2)) }
    },
  ))),
)

#let notes(mat) = {
  if mat.flavour != "" { block(below: 6pt, text(style: "italic", fill: muted, words(mat.flavour))) }
  grid(
    columns: (19pt, 1fr), row-gutter: 1.5pt, align: horizon,
    ..mat.notes.map(note => {
      let (ground, colour) = colours(note.key.look, note.key.ink)
      let swatch = medallion(14pt, symbol(note.key, 10pt, colour, 2.2), fill: ground)
      (swatch, [#strong(words(note.where)). #words(note.words)])
    }).flatten(),
  )
}

// A long name needs the page's whole width, so its notes go below it.
#let legend(mat) = {
  let whole = mat.notes_fit and mat.name != mat.title
  let (size, name) = if whole { (14pt, words(mat.name)) } else { (22pt, mat.title) }
  grid(
    columns: if whole { 1 } else { (auto, 1fr) }, column-gutter: 18pt, row-gutter: 3pt,
    align: horizon, inset: 2pt,
    stack(spacing: 5pt, eyebrow(clipped(data.game, 28) + " · arena"), text(size: size, weight: "black", if whole { titled(name) } else { narrowed(titled(name), 4in) })),
    text(size: 8.5pt, if mat.notes_fit { notes(mat) } else [Continued on the next page.]),
  )
}

#let fighter-boxes(side, wanted) = pad(y: 0.12in, stack(
  spacing: 6pt,
  if wanted.has_dice { box-row(side, 0.8in, "dice") },
  ..if wanted.has_cards {
    (box-row(side, 3.5in, "card"), align(center, text(size: 8pt, fill: muted)[
      Lay this at your end of the arena. At Ready, put up to one Action card face down in each box.
    ]))
  },
))

#let mat-page(body) = {
  set page(margin: (x: (100% - 7.5in) / 2, y: 0.45in), footer: none)
  set page(footer: text(size: 6.5pt, fill: muted, data.credit), footer-descent: 4pt) if data.credits != ()
  body
}

#let boxes-pages(wanted) = mat-page(for sides in wanted.sides.chunks(if wanted.has_cards { 2 } else { 6 }) {
  let cut = line(length: 100%, stroke: (paint: ink, thickness: 0.4pt, dash: "dashed"))
  new-sheet()
  align(horizon, stack(..sides.map(side => fighter-boxes(side, wanted)).intersperse(cut)))
})

#let mat-pages(mat) = mat-page({
  let is-pair = mat.sides.len() == 2
  grid(
    columns: 100%, rows: (auto, 1fr, auto, auto), row-gutter: 11pt,
    if is-pair { rotate(180deg, box-row("A", 0.8in, "dice")) },
    layout(room => {
      let size = calc.min(1.5in, room.width / mat.drawing.width, room.height / mat.drawing.height)
      block(width: 100%, height: 100%, align(center + horizon, hexes(mat.drawing, size)))
    }),
    legend(mat),
    if is-pair { box-row("B", 0.8in, "dice") },
  )
  if not mat.notes_fit {
    new-sheet()
    masthead(clipped(data.game, 60) + " · arena", mat.title)
    if mat.name != mat.title { par(strong(words(mat.name))) }
    notes(mat)
  }
  for (number, tile) in mat.tiles.enumerate(start: 1) {
    new-sheet()
    text(fill: muted)[#mat.title, piece #number of #mat.tiles.len(). Cut round the hexes, and join the pieces by their labels.]
    align(center + horizon, hexes(tile, 0.86in))
  }
  if mat.boxes != none { boxes-pages(mat.boxes) }
})

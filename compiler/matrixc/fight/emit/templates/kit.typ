// Any parts of the print-and-play kit, one after another. The whole kit has a `front` as well.
#import "/fight/emit/templates/art.typ": *
#import "/fight/emit/templates/card-pages.typ": card-pages
#import "/fight/emit/templates/mat.typ": boxes-pages, hex, mat-pages
#import "/fight/emit/templates/cards.typ": shrunk
#import "/output/templates/cover.typ": cover
#import "/output/templates/prose.typ": own-pages, prose

#let margin = 15mm
#show: theme.with(title: data.title, paper: data.paper, margin: margin, footer: data.credit)
#set document(author: data.author) if data.author != ""

#let rules-page(sections) = {
  masthead(clipped(data.game, 60), "The rules on one page", beside: [Two duelists, a heap of dice and a coin])
  set text(size: 12pt)
  // An author's font may be wider than ours, so the type is the largest that keeps to the page.
  let columns = grid(
    columns: (1fr, 1fr), column-gutter: 22pt, inset: (top: 8pt),
    ..sections.map(section => {
      heading(level: 2, section.title)
      v(10pt)
      grid(
        columns: (29pt, 1fr), row-gutter: 17pt,
        ..section.points.map(point => (
          move(dy: -2pt, icon(point.icon, 20pt, colour: accent)),
          [#text(weight: "bold", point.lead) #point.words],
        )).flatten(),
      )
    }),
  )
  block(height: 1fr, layout(room => {
    let fits(size) = measure(text(size: size, columns), width: room.width).height <= room.height
    text(size: range(24, 12, step: -1).map(half => half * 0.5pt).find(size => size < 7pt or fits(size)), columns)
  }))
}

#let marker(marker) = circle(radius: 0.56in, stroke: 0.3pt + ink, inset: 0pt, {
  let colour = ink-of(marker.ink)
  place(center + horizon, circle(radius: 0.51in, stroke: 1.4pt + colour))
  place(center + horizon, block(width: 0.74in, align(center, stack(
    spacing: 3.5pt,
    icon(marker.icon, if marker.words == "" { 34pt } else { 24pt }, colour: colour, weight: 1.5),
    narrowed(text(size: 9pt, weight: "bold", fill: colour, marker.name), 0.74in),
    shrunk(text(size: 5.8pt, par(leading: 0.4em, marker.words)), 0.74in, 14pt),
  ))))
})

#let track(track) = box(stroke: 0.3pt + ink, inset: 8pt, {
  let colour = ink-of(track.ink)
  let space(value, start) = circle(radius: 0.29in, stroke: (if value == start { 3pt } else { 0.6pt }) + colour, {
    place(center + horizon, text(size: 17pt, weight: "extrabold", fill: colour, str(value)))
  })
  let spaces(row, start) = grid(columns: calc.ceil(row.len() / calc.ceil(row.len() / 11)), gutter: 3pt, ..row.map(value => space(value, start)))
  stack(
    spacing: 6pt,
    [#text(size: 12pt, weight: "bold", fill: colour, track.name) #h(3pt) #text(size: 8pt, track.whose)],
    ..track.rows.zip(track.starts).map(((row, start)) => spaces(row, start)),
  )
})

// The pages are ended here, since on both sides of a sheet the pieces would spoil each other.
#let markers-page(pieces) = context {
  let (width, height) = (page.width - 2 * margin, page.height - 2 * margin)
  let section(title, words, things) = if things != () {
    let (first, ..rest) = in-rows(things, width, 4pt)
    let above = [#text(size: 13pt, weight: "bold", titled(title)) #h(6pt) #text(fill: muted, words)]
    (pad(top: 14pt, stack(spacing: 9pt, above, first)), ..rest)
  }
  let rows = (
    pad(bottom: 8pt, masthead(clipped(data.game, 60), "Markers", beside: [Cut along the thin lines])),
    ..in-rows(pieces.markers.map(each => (marker(each),) * each.copies).flatten(), width, 4pt),
    ..section([Counters], [A coin on each row keeps the count. It starts each duel on the bold ring.], pieces.tracks.map(track)),
    ..section([Terrain], [Lay one on a hex when a card says so.], pieces.hexes.map(spot => hex(spot, 0.86in))),
  )
  let left = height
  for row in rows {
    let needed = measure(row, width: width).height + 5pt
    if needed > left { new-sheet(); left = height }
    block(spacing: 5pt, row)
    left -= needed
  }
}

#let turn-page(svg) = {
  masthead(clipped(data.game, 60), "The turn")
  block(height: 1fr, width: 100%, chart(svg, "A flow chart of one turn of Fight Dice", most: 1.4))
}

#let layouts = (
  rules: rules-page, turn: turn-page, mat: mat-pages, cards: card-pages, markers: markers-page,
  boxes: boxes-pages,
)

#let list-of-parts(front) = context {
  masthead(clipped(data.game, 60), "What is in the kit", beside: [Pages])
  set text(size: if data.parts.len() > 10 { 11pt } else { 13pt })
  let starts = query(<part>).map(each => each.location().page()) + (counter(page).final().first() + 1,)
  let pages(at) = if at + 1 < starts.len() { (starts.at(at), starts.at(at + 1) - 1).dedup().map(str).join("–") }
  table(
    columns: (32pt, 1fr, auto), align: (horizon, horizon, right + horizon), inset: (x: 0pt, y: if data.parts.len() > 10 { 6.5pt } else { 12pt }),
    stroke: (bottom: 0.3pt + rule, rest: none),
    ..data.parts.enumerate().map(((at, part)) => (
      icon(part.icon, 20pt, colour: accent),
      pad(right: 12pt)[#strong(words(part.title)) \ #text(size: 0.85em, fill: muted, words(part.about))],
      text(weight: "bold", fill: accent, pages(at)),
    )).flatten(),
  )
  v(10pt)
  grid(columns: (1fr, 1fr), column-gutter: 22pt, row-gutter: 9pt,
    heading(level: 2)[You also need], heading(level: 2)[To print it],
    [
      Scissors, a pencil and some coins.
      #if front.energy > 0 [Each fighter needs up to #front.energy six-sided dice, and a few more for bonuses.] else [Each fighter needs a warrior, and a heap of six-sided dice.]
      #if front.other_dice != "" [Some cards also roll a #front.other_dice.]
      A figure can stand in for a fighter’s marker.
    ],
    [
      Print at 100%, not “fit to page”,
      #if data.back == none [on one side.] else [on both sides, flipping on the long edge.]
      One arena will do, with the cards of the duelists who play.
    ],
  )
}

#if "front" in data {
  let front = data.front
  cover(front.cover, front.cover_is_icon, front.imprint)
  new-sheet()
  if front.introduction != () { block(below: 28pt, text(size: 12pt, prose(front.introduction))) }
  list-of-parts(front)
  own-pages(front.pages, title => heading(level: 1, title))
}

#for part in data.parts {
  new-sheet()
  [#metadata(none)<part>]
  layouts.at(part.layout)(part.content)
}

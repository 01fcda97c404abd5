// Any parts of the print-and-play kit, one after another.
#import "/fight/emit/templates/art.typ": *
#import "/fight/emit/templates/card-pages.typ": card-pages
#import "/fight/emit/templates/mat.typ": mat-pages

#show: theme.with(title: data.title, paper: data.paper, margin: 15mm, footer: data.credit)
#set document(author: data.author) if data.author != ""

#let rules-page(sections) = {
  masthead(clipped(data.game, 60), "The rules on one page", beside: [Two duelists, a heap of dice and a coin])
  set text(size: 12pt)
  grid(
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
}

#let marker(marker) = circle(radius: 0.56in, stroke: 0.3pt + ink, inset: 0pt, {
  let colour = ink-of(marker.ink)
  place(center + horizon, circle(radius: 0.51in, stroke: 1.4pt + colour))
  place(center + horizon, block(width: 0.74in, align(center, stack(
    spacing: 3.5pt,
    icon(marker.icon, if marker.words == "" { 34pt } else { 24pt }, colour: colour, weight: 1.5),
    text(size: 9pt, weight: "bold", fill: colour, marker.name),
    text(size: 5.8pt, par(leading: 0.4em, marker.words)),
  ))))
})

#let markers-page(markers) = {
  masthead(clipped(data.game, 60), "Markers", beside: [Cut along the thin rings])
  grid(
    columns: (1fr,) * 6, row-gutter: 0.3in, align: center, inset: (top: 0.2in),
    ..markers.map(each => (marker(each),) * each.copies).flatten(),
  )
}

#let turn-page(svg) = {
  masthead(clipped(data.game, 60), "The turn")
  block(height: 1fr, width: 100%, chart(svg, "A flow chart of one turn of Fight Dice", most: 1.4))
}

#let layouts = (
  rules: rules-page, turn: turn-page, mat: mat-pages, cards: card-pages, markers: markers-page,
)

#for part in data.parts {
  new-sheet()
  layouts.at(part.layout)(part.content)
}

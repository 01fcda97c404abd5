// The cloth of a virtual table, with its areas marked out. A point is one of the table's units.
#import "/output/templates/theme.typ": *

#let felt = rgb("#1f2b2a")
#let chalk = rgb("#e9e6da")

#show: theme
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: felt)
#set text(fill: chalk)

#for area in data.areas {
  let colour = rgb(area.ink)
  let shade(share) = color.mix((colour, share), (felt, 100% - share), space: rgb)
  let size = if area.words == "" { calc.min(13, area.height / 8.5) * 1pt } else { 13.5pt }
  place(dx: area.x * 1pt, dy: area.y * 1pt, block(
    width: area.width * 1pt, height: area.height * 1pt, radius: 7pt, clip: true,
    fill: shade(if area.title == "" { 14% } else { 30% }), stroke: 1.5pt + shade(90%),
    {
      if area.title != "" {
        block(
          width: 100%, height: 1.6 * size, fill: colour, inset: (x: 0.6 * size), below: 0pt,
          align(horizon, text(size: size, weight: "bold", tracking: 0.08em, fill: white, upper(area.title))),
        )
      }
      block(inset: 9pt, above: 0pt, text(size: size, area.words))
    },
  ))
}

#place(bottom + center, dy: -3pt, text(size: 9pt, fill: chalk.transparentize(35%), clipped(data.credit, 200)))

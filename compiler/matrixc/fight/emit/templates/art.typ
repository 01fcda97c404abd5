// The icons and inks that cards, mats and markers share.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": line-art

#let ink-of(name) = rgb(data.inks.at(name))

#let parchment = if low-ink { white } else { rgb("#fffcf4") }

// The ink, with only `share` of its strength.
#let wash(colour, share) = color.mix((colour, share), (parchment, 100% - share), space: rgb)

// A pale ground, which low ink does without.
#let tint(colour, share) = if low-ink { white } else { wash(colour, share) }

// The ground of a solid shape, and the colour of what is drawn on it.
#let solid(colour) = if low-ink { (white, colour) } else { (colour, white) }

// The same for the frame of a card, which has the game's colour if there is one.
#let frame(colour) = if low-ink or data.frame == none { solid(colour) } else {
  (data.frame.fill, data.frame.on_fill).map(rgb)
}

// If it is wider than `width`, the body shrinks.
#let narrowed(body, width) = context {
  let needed = measure(body).width
  if needed <= width { body } else { scale(width / needed * 100%, reflow: true, box(width: needed + 0.1pt, body)) }
}

#let icon(name, size, colour: ink, weight: 1.7) = decoration(line-art(data.icons.at(name), size, colour, weight))

// Standing on a point, `width` across its flat sides.
#let hexagon(width, ..style) = {
  let height = width * 2 / calc.sqrt(3)
  let corners = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
  polygon(..style, ..corners.map(((x, y)) => (x * width, y * height)))
}

// `body` in the middle of a hexagon.
#let medallion(width, body, ..style) = box({
  hexagon(width, ..style)
  place(center + horizon, body)
})

#let label-text(body, colour, size: 7.5pt) = text(
  size: size, weight: "bold", tracking: 0.1em, fill: colour, upper(body),
)

// Where cards have backs the whole PDF is printed on both sides, and other pages need blank ones.
#let new-sheet() = if data.back == none { pagebreak(weak: true) } else {
  set page(footer: none)
  pagebreak(weak: true, to: "odd")
}

#let masthead(above, title, beside: none) = block(
  width: 100%, inset: (bottom: 8pt), below: 12pt, stroke: (bottom: 1.5pt + ink),
  grid(
    columns: (1fr, auto), align: bottom,
    stack(spacing: 7pt, eyebrow(above), heading(level: 1, words(title))),
    text(fill: muted, beside),
  ),
)

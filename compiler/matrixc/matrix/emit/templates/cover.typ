// The booklet's cover: the author's picture, or a throw of the dice, above the title.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": filling
#import "/matrix/emit/templates/book.typ": imprint, fitted-picture, apart

#let night = rgb("#0d2b22")
#let cream = rgb("#f6f1e4")
#let gold = rgb("#e2b04a")
#let side = 20mm

// The pips of each face, on a grid of three by three.
#let faces = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))

#let die(face, size, fill, pips, stroke: none) = box(width: size, height: size, radius: size * 0.17, fill: fill, stroke: stroke, {
  for at in faces.at(face - 1) {
    let (x, y) = (calc.rem(at, 3), calc.quo(at, 3)).map(step => size * (0.165 + 0.25 * step))
    place(top + left, dx: x, dy: y, circle(radius: size * 0.085, fill: pips))
  }
})

#let scattered-dice(width, height) = {
  let (step, faint) = (width / 9, cream.darken(7%))
  for row in range(calc.ceil(height / step) + 1) {
    for column in range(10) {
      let throw = calc.rem((row * 10 + column + 3) * (row + column * 7 + 11), 97)
      let one = die(calc.rem(throw, 6) + 1, step * 0.42, none, faint, stroke: 1.2pt + faint)
      place(top + left, dx: (column - calc.rem(row, 2) / 2) * step, dy: (row - 0.2) * step, rotate(throw * 11deg, one))
    }
  }
}

#let two-dice(height) = {
  let size = calc.min(height * 0.4, 190pt)
  for (face, x, y, turn, fill, pips) in ((5, -0.56, -0.17, -17deg, accent, cream), (2, 0.6, 0.2, 13deg, gold, night)) {
    let shadow = night.transparentize(84%)
    for (offset, one) in ((0.05, die(face, size, shadow, none)), (0, die(face, size, fill, pips))) {
      place(center + horizon, dx: (x + offset) * size, dy: (y + offset * 1.3) * size, rotate(turn, one))
    }
  }
}

// A picture fills the space if that cuts off little of it. An icon, like any other, is shown whole.
#let art(source, is-icon, width, height) = block(width: width, height: height, fill: cream, clip: true, {
  let misfit = if source != none { source.width / source.height / (width / height) }
  let least = if is-icon { 0.999 } else { 0.85 }
  if source != none and least <= misfit and misfit <= 1 / least {
    filling(source, top)
  } else {
    scattered-dice(width, height)
    if source == none { two-dice(height) } else {
      place(center + horizon, fitted-picture(source, width - 24mm, height - 24mm, radius: 5pt, fill: cream))
    }
  }
})

// The title is as large as fits the room, with no word broken while that can be helped.
#let title(width, height) = {
  let set-in(size, body) = text(size: size, weight: "black", fill: cream, par(leading: 0.28em, body))
  let whole(size) = set-in(size, words(imprint.title, longest: 30))
  let fits(size) = measure(whole(size), width: width).height <= height and imprint.title.split().all(word => (
    size <= 24pt or measure(set-in(size, word)).width <= width
  ))
  let size = (68pt, 58pt, 50pt, 42pt, 36pt, 30pt, 24pt, 18pt, 14pt).find(fits)
  whole(if size == none { 11pt } else { size })
}

#let cover(source, is-icon) = page(margin: 0pt, footer: none, fill: night, context {
  let natural = if source != none { page.width * source.height / source.width } else { page.height * 0.62 }
  let height = calc.min(page.height * 0.68, calc.max(page.height * 0.44, natural))
  let (width, room) = (page.width - 2 * side, page.height - height)
  let said = (imprint.title, imprint.by, imprint.version, imprint.credit).filter(part => part != "")
  let byline = if imprint.by != "" {
    text(size: if imprint.by.len() > 50 { 13pt } else { 21pt }, weight: "medium", fill: gold, "by " + words(imprint.by, longest: 40))
  }
  let small-print = text(size: 9.5pt, fill: cream.transparentize(25%), grid(
    columns: (1fr, 3fr), column-gutter: 12pt, align: (left + bottom, right + bottom),
    words(imprint.version), imprint.credit,
  ))
  let taken = (byline, small-print).map(part => measure(part, width: width).height).sum()
  place(decoration(art(source, is-icon, page.width, height)))
  place(dy: height, decoration(rect(width: 100%, height: 5pt, fill: gold)))
  place(dx: side, dy: height, block(width: width, apart(said.join(". "), block(height: room - 13mm, {
    v(1fr)
    block(spacing: 0pt, title(width, room - taken - 110pt))
    block(above: 22pt, below: 0pt, byline)
    v(1fr)
    block(spacing: 0pt, small-print)
  }))))
})

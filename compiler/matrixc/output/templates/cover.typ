// A book's cover: the author's picture, or a throw of the dice, with the title.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": filling, fitted-picture

#let (ground, on-ground, trim) = if low-ink { (white, ink, accent) } else {
  (look.colours.fill, look.colours.on_fill, look.colours.trim).map(rgb)
}
#let cream = rgb("#f6f1e4")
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
  // A pale colour's accent is a muddy one.
  let first = if oklab(ground).components().first() > 60% { (ground, on-ground) } else { (accent, cream) }
  for (face, x, y, turn, fill, pips) in ((5, -0.56, -0.17, -17deg, ..first), (2, 0.6, 0.2, 13deg, trim, ground)) {
    let shadow = black.transparentize(86%)
    let layers = if low-ink { ((0, die(face, size, none, accent, stroke: 2pt + accent)),) } else {
      ((0.05, die(face, size, shadow, none)), (0, die(face, size, fill, pips)))
    }
    for (offset, one) in layers {
      place(center + horizon, dx: (x + offset) * size, dy: (y + offset * 1.3) * size, rotate(turn, one))
    }
  }
}

#let is-shaped(source, width, height, least) = source != none and {
  let misfit = source.width / source.height / (width / height)
  least <= misfit and misfit <= 1 / least
}

// A picture fills the space if that cuts off little of it. An icon, like any other, is shown whole.
#let art(source, is-icon, width, height) = block(width: width, height: height, fill: if not low-ink { cream }, clip: true, {
  if not low-ink and is-shaped(source, width, height, if is-icon { 0.999 } else { 0.85 }) {
    filling(source, top)
  } else {
    if not low-ink { scattered-dice(width, height) }
    let room = if low-ink { (width * 0.42, height * 0.5) } else { (width - 24mm, height - 24mm) }
    if source == none { two-dice(height) } else {
      place(center + horizon, fitted-picture(source, ..room, radius: 5pt, fill: if not low-ink { cream }))
    }
  }
})

// The title is as large as fits the room, with no word broken while that can be helped.
#let title(name, width, height) = {
  let set-in(size, body) = text(size: size, weight: "black", fill: on-ground, titled(par(leading: 0.28em, body)))
  let whole(size) = set-in(size, words(name, longest: 30))
  let fits(size) = measure(whole(size), width: width).height <= height and name.split().all(word => (
    size <= 24pt or measure(set-in(size, word)).width <= width
  ))
  let size = (68pt, 58pt, 50pt, 42pt, 36pt, 30pt, 24pt, 18pt, 14pt).find(fits)
  whole(if size == none { 11pt } else { size })
}

#let byline(by, size) = if by != "" {
  text(size: if by.len() > 50 { size * 0.62 } else { size }, weight: "medium", fill: trim, "by " + words(by, longest: 40))
}

// A picture of the page's shape is the page. The words keep to a strip at its foot.
#let whole-page(source, imprint, said) = {
  place(decoration(block(width: 100%, height: 100%, fill: cream, filling(source, horizon))))
  let width = page.width - 24mm
  place(bottom, apart(said, block(width: 100%, fill: ground, inset: (x: 12mm, top: 5mm, bottom: 8mm), grid(
    columns: (3fr, 2fr), column-gutter: 12pt, align: (left + horizon, right + horizon),
    title(imprint.title, width * 0.58, if imprint.title.len() > 40 { 44pt } else { 24pt }),
    stack(spacing: 5pt, byline(imprint.by, 12pt), text(size: 7.5pt, fill: on-ground, (words(imprint.version), imprint.credit).filter(part => part != "").join(" · "))),
  ))))
}

#let above-title(source, is-icon, imprint, said) = {
  let natural = if source != none and not low-ink { page.width * source.height / source.width } else { page.height * 0.62 }
  let height = calc.min(page.height * 0.68, calc.max(page.height * 0.44, natural))
  let (width, room) = (page.width - 2 * side, page.height - height)
  let by = byline(imprint.by, 21pt)
  let small-print = text(size: 9.5pt, fill: on-ground, grid(
    columns: (1fr, 3fr), column-gutter: 12pt, align: (left + bottom, right + bottom),
    words(imprint.version), imprint.credit,
  ))
  let taken = (by, small-print).map(part => measure(part, width: width).height).sum()
  place(decoration(art(source, is-icon, page.width, height)))
  place(center, dy: height, decoration(if low-ink { line(length: width, stroke: 1.2pt + trim) } else { rect(width: 100%, height: 5pt, fill: trim) }))
  place(dx: side, dy: height, block(width: width, apart(said, block(height: room - 13mm, {
    v(1fr)
    block(spacing: 0pt, title(imprint.title, width, room - taken - 110pt))
    block(above: 22pt, below: 0pt, by)
    v(1fr)
    block(spacing: 0pt, small-print)
  }))))
}

// `imprint` has a title, and `by`, `version` and `credit`, which may be empty.
#let cover(source, is-icon, imprint) = page(margin: 0pt, footer: none, fill: if not low-ink { ground }, context {
  let said = (imprint.title, imprint.by, imprint.version, imprint.credit).filter(part => part != "").join(". ")
  if not low-ink and is-shaped(source, page.width, page.height, 0.82) { whole-page(source, imprint, said) } else {
    above-title(source, is-icon, imprint, said)
  }
})

// The look of every PDF: black on white with one colour, and rules where others would use fills.

#let data = json(bytes(sys.inputs.data))

#let look = data.theme
#let low-ink = look.low_ink

#let ink = black
#let muted = rgb("#555d59")
#let rule = rgb("#b9bdb8")
#let accent = rgb(look.colours.accent)
#let accent-wash = rgb(look.colours.wash)
#let danger = rgb("#a8321f")

// Arguments of `text`. Our own font stands in for any letter that the author's lacks.
#let our-font = (font: "Fira Sans", stretch: 75%)
#let font-of(face) = (font: (face.family, our-font.font), stretch: face.stretch * 100%)
#let text-font = if look.font == () { our-font } else { font-of(look.font.first()) }
#let title-font = if look.title_font == () { (:) } else {
  let face = look.title_font.first()
  font-of(face) + (weight: calc.max(700, face.weight), style: if face.is_italic { "italic" } else { "normal" })
}
#let titled = text.with(..title-font)

// A font of one file has no bold or italic, and Typst makes none.
#let lacks(test) = look.font != () and not look.font.any(test)
#let with-outlines-for-bold(body) = context {
  // A variable font has its weights in the one file.
  if measure(text(weight: 400)[Bold]) != measure(text(weight: 700)[Bold]) { return body }
  show strong: it => text(weight: "bold", it.body)
  show text: it => context {
    let is-bold = text.weight in ("semibold", "bold", "extrabold", "black")
    let is-text-font = lower((text.font,).flatten().first()) == lower(text-font.font.first())
    set text(stroke: 0.03em + text.fill) if is-bold and is-text-font
    it
  }
  body
}

// Text that is read aloud as `alt`, and that matrixc never takes for a part of a sheet.
#let apart(alt, body) = {
  show figure: set block(breakable: true)
  figure(alt: alt, block(width: 100%, align(left, body)))
}

// Decoration, which screen readers and `matrixc import` pass over.
#let decoration(body) = pdf.artifact(body)

#let eyebrow(body) = text(size: 7.5pt, weight: "semibold", tracking: 0.14em, fill: accent, upper(body))

// A user's text. Typst never breaks a word, so a very long one is given places to break.
// It breaks the scripts that have no spaces by itself.
#let word = regex("[^ \\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]{15,}")
#let words(string, longest: 21) = string.replace(word, found => {
  let letters = found.text.clusters()
  if letters.len() > longest { letters.join("\u{200B}") } else { found.text }
})

// For a label that only repeats text which stands whole elsewhere.
#let clipped(string, most) = {
  let letters = string.clusters()
  if letters.len() <= most { string } else { letters.slice(0, most - 1).join() + "…" }
}

// Things in rows that are no wider than `width`. This needs a context.
#let in-rows(things, width, gap) = {
  let (rows, left) = ((), 0pt)
  for thing in things {
    let needed = measure(thing).width
    if needed > left { rows.push(()); left = width }
    rows.last().push(thing)
    left -= needed + gap
  }
  rows.map(row => stack(dir: ltr, spacing: gap, ..row))
}

// `svg` is a `Chart` of the data. It grows by at most `most`, and shrinks to the room there is.
#let chart(svg, alt, most: 1.25) = layout(room => {
  let picture = image.with(bytes(svg), format: "svg", alt: alt)
  let natural = measure(picture())
  let factor = calc.min(most, room.width / natural.width, room.height / natural.height)
  align(center, picture(width: natural.width * factor, height: natural.height * factor))
})

#let theme(title: "", paper: "letter", margin: 13mm, footer: none, body) = {
  // A date would make each build differ from the last.
  set document(title: title, date: none)
  set page(
    paper: if paper == "a4" { "a4" } else { "us-letter" },
    margin: margin,
    footer-descent: 25%,
    footer: if footer != none { text(size: 7pt, fill: muted, footer) },
  )
  set text(..text-font, size: 9.5pt, fill: ink, hyphenate: false, ligatures: false)
  set par(leading: 0.55em)
  show heading.where(level: 1): set text(size: 26pt, weight: "extrabold")
  show heading.where(level: 2): set text(size: 13pt, weight: "bold")
  show heading: set text(..title-font)
  if lacks(face => face.weight >= 600) { with-outlines-for-bold(body) } else { body }
}

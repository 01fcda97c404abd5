// The look of every PDF: black on white with one green, and rules where others would use fills.

#let data = json(bytes(sys.inputs.data))

#let ink = black
#let muted = rgb("#555d59")
#let rule = rgb("#b9bdb8")
#let accent = rgb("#0a6b47")
#let danger = rgb("#a8321f")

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
  set text(font: "Fira Sans", stretch: 75%, size: 9.5pt, fill: ink, hyphenate: false, ligatures: false)
  set par(leading: 0.55em)
  show heading.where(level: 1): set text(size: 26pt, weight: "extrabold")
  show heading.where(level: 2): set text(size: 13pt, weight: "bold")
  body
}

// What the two books and their parts share: footers, headings, contents and pages to bind over.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": fitted-picture

#let imprint = data.imprint
#let book-margin = (x: 20mm, top: 20mm, bottom: 18mm)

// A line of text, cut short if it is wider than `width`. It must stand whole somewhere else.
#let shortened(string, width) = context {
  let letters = calc.min(string.clusters().len(), 120)
  while letters > 2 and measure(clipped(string, letters)).width > width { letters -= 1 }
  clipped(string, letters)
}

// The middle is left free for a book's page number.
#let footer(middle: none, right-side) = context {
  let side = (page.width - 2 * book-margin.x) / 2 - 20pt
  grid(columns: (1fr, auto, 1fr), align: (left, center, right), shortened(imprint.line, side), middle, right-side(side))
}

#let folio = text(size: 8pt, weight: "semibold", fill: ink, context counter(page).display())

#let book(title, body) = {
  set document(author: if imprint.by == "" { () } else { imprint.by })
  show: theme.with(title: title, paper: data.paper, margin: book-margin, footer: footer(middle: folio, _ => none))
  show heading.where(level: 2): set block(above: 20pt, below: 9pt)
  body
}

#let masthead(title) = block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 10pt), above: 36pt, below: 16pt, sticky: true, {
  decoration(eyebrow(clipped(imprint.title, 60)))
  show heading: set block(above: 9pt)
  heading(level: 1, title)
})

// A character's portrait in a square, or else their initial.
#let face(character, side) = box(width: side, height: side, align(center + horizon, {
  if character.portrait != none { fitted-picture(character.portrait, side, side, radius: 3pt) } else {
    let initial = titled(size: side * 0.45, weight: "black", fill: accent, upper(character.name.clusters().first()))
    box(width: side, height: side, radius: 3pt, ..if low-ink { (stroke: 0.5pt + accent) } else { (fill: accent-wash) }, initial)
  }
}))

// These two need a context.
#let starts() = query(<part>).map(start => start.location().page())
#let contents-read-aloud() = data.parts.zip(starts()).map(((part, start)) => part.title + ", page " + str(start)).join(". ")

#let to-page(number, body) = link((page: number, x: 0pt, y: 0pt), body)

#let contents = context {
  let entries = data.parts.zip(starts()).map(((part, start)) => to-page(start, block(
    breakable: false, stroke: (bottom: 0.3pt + rule), inset: (y: 4.5pt),
    grid(
      columns: (1fr, auto), column-gutter: 6pt, align: bottom,
      text(weight: "semibold", words(part.title, longest: 18)), str(start),
    ),
  )))
  apart(contents-read-aloud(), text(size: 10pt, grid(columns: (1fr,) * 3, column-gutter: 18pt, align: bottom, ..entries)))
}

// A numbered, empty page for each page of the parts. output/binding.py puts them in.
#let stand-ins = for part in data.at("parts", default: ()) {
  for (at, (width, height)) in part.pages.enumerate() {
    page(width: width * 1pt, height: height * 1pt, margin: 13mm, footer: align(center, folio), {
      if at == 0 [#metadata(none) <part>]
    })
  }
}

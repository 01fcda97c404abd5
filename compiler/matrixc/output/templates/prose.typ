// An author's Markdown, from its tree of `Block`s and `Run`s.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": fitted-picture

#let spoken(blocks) = blocks.map(each => each.runs.map(run => run.text).join() + " " + spoken(each.children)).join()
#let pictures-in(blocks) = blocks.map(each => each.runs.filter(run => run.picture != none).len() + pictures-in(each.children)).sum(default: 0)

#let styles = (
  strong: strong,
  em: body => if lacks(face => face.is_italic) {
    show regex("\S{1,40}"): found => box(skew(ax: -12deg, found))
    body
  } else { text(style: "italic", body) },
  s: strike,
  code: text.with(font: "DejaVu Sans Mono", stretch: 100%, size: 0.85em),
)

#let inline(runs, longest, picture-height: 1.1) = for run in runs {
  let body = if run.picture != none {
    context box(baseline: 20%, fitted-picture(run.picture, 4 * text.size, picture-height * text.size))
  } else {
    run.styles.fold(words(run.text, longest: longest), (body, style) => styles.at(style)(body))
  }
  if run.link == "" { body } else { link(run.link, text(fill: accent, underline(body))) }
}

// Side by side, and never at fewer than 150 dots to the inch.
#let plates(pictures) = layout(room => {
  let across = calc.min(4, pictures.len())
  let width = (room.width - 10pt * (across - 1)) / across
  let plate(source) = fitted-picture(source, calc.min(width, source.width / 150 * 1in), if low-ink { 130pt } else { 280pt }, radius: 4pt)
  block(width: room.width, align(center, grid(columns: across, gutter: 10pt, align: horizon, ..pictures.map(plate))))
})

#let paragraph(runs) = {
  let said = runs.filter(run => run.picture != none or run.text.trim() != "")
  // A picture that opens or closes a paragraph is an illustration. Amid words, it is a symbol.
  let is-words(run) = run.picture == none or run.picture.width <= 128
  let (first, last) = (said.position(is-words), said.rev().position(is-words))
  let shown(some) = if some != () { block(width: 100%, spacing: 1.3em, plates(some.map(run => run.picture))) }
  if first == none { return shown(said) }
  let (before, after) = (said.slice(0, first), said.slice(said.len() - last))
  shown(before)
  par(inline(runs.filter(run => run not in before + after), 40))
  shown(after)
}

#let tabulated(rows) = {
  let count = rows.first().children.len()
  let longest(x) = calc.max(..rows.map(row => spoken((row.children.at(x),)).len()))
  let has-pictures = pictures-in(rows) > 0
  let lengths = range(count).map(longest)
  let is-tight = lengths.sum() + 3 * count > 85
  let column(length) = if is-tight { calc.sqrt(length + 2) * 1fr } else { auto }
  let cell(each) = table.cell(
    align: (center: center, right: right).at(each.align, default: left) + if has-pictures { horizon } else { top },
    inline(each.runs, calc.max(4, int(70 / count)), picture-height: 3),
  )
  set text(size: if count > 7 { 0.75em } else { 0.95em })
  table(
    columns: lengths.map(column), inset: (x: if count > 7 { 2pt } else if is-tight { 7pt } else { 10pt }, y: 6pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + ink } else { 0.3pt + rule }),
    fill: (_, y) => if y == 0 and not low-ink { accent-wash },
    table.header(..rows.first().children.map(each => cell(each + (runs: each.runs.map(run => run + (styles: ("strong",))))))),
    ..rows.slice(1).map(row => row.children.map(cell)).flatten(),
  )
}

// `title` sets a heading of the first level.
#let prose(blocks, title: heading.with(level: 2)) = for each in blocks {
  let items() = each.children.map(item => { set par(spacing: 0.7em); prose(item.children) })
  if each.tag == "p" { paragraph(each.runs) }
  else if each.tag == "h1" { title(inline(each.runs, 24)) }
  else if each.tag == "hr" { align(center, block(spacing: 1.6em, line(length: 50pt, stroke: 1.2pt + accent))) }
  else if each.tag.starts-with("h") {
    let is-major = each.tag == "h2"
    show heading: set text(size: if is-major { 16pt } else { 12.5pt }, fill: if is-major { accent } else { ink })
    show heading: set block(above: if is-major { 22pt } else { 16pt }, below: 10pt)
    heading(level: if is-major { 2 } else { 3 }, inline(each.runs, 30))
  }
  else if each.tag == "ul" { list(marker: text(fill: accent)[•], indent: 4pt, spacing: 0.8em, ..items()) }
  else if each.tag == "ol" {
    enum(start: each.start, numbering: n => text(fill: accent, weight: "bold")[#n.], indent: 4pt, spacing: 0.8em, ..items())
  }
  else if each.tag == "blockquote" {
    block(stroke: (left: 3pt + accent), inset: (left: 12pt, y: 4pt), text(style: "italic", prose(each.children)))
  }
  else if each.tag == "pre" { block(width: 100%, inset: 8pt, stroke: 0.4pt + rule, (styles.code)(inline(each.runs, 60))) }
  else if each.tag == "table" { tabulated(each.children) }
}

// Each starts a page, and none is ever read back as a sheet.
#let own-pages(pages, title) = for blocks in pages {
  set text(size: 12pt)
  set par(leading: 0.65em, spacing: 1.15em)
  pagebreak(weak: true)
  apart("A page of the author's: " + spoken(blocks), prose(blocks, title: title))
  pagebreak(weak: true)
}

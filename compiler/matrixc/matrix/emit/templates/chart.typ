// A character's flow chart, a part to a page.
#import "/output/templates/theme.typ": *

// Shrunk further than this, the labels would be under six points.
#let least = 0.5

#let chart-page(name, svg, part) = context {
  let natural = measure(image(bytes(svg), format: "svg"))
  // Only a set with dozens of exits needs more than the paper; better a large page than a blur.
  set page(
    width: calc.max(page.width, natural.width * least + 26mm),
    height: calc.max(page.height, natural.height * least + 45mm),
  )
  decoration(block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 6pt), below: 14pt, {
    eyebrow("Flow chart" + part)
    block(above: 5pt, text(size: 16pt, weight: "extrabold", clipped(name, 50)))
  }))
  block(height: 1fr, width: 100%, chart(svg, "Flow chart of " + name + part, most: 1.1))
}

#let chart-pages(name, charts) = for (index, svg) in charts.enumerate(start: 1) {
  let part = if charts.len() > 1 { ", part " + str(index) + " of " + str(charts.len()) } else { "" }
  chart-page(name, svg, part)
}

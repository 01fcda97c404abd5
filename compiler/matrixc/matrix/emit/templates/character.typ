// One character's sheet, or its chart. The books are bound from these very pages.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": footer, imprint, shortened
#import "/matrix/emit/templates/sheet.typ": margin
#import "/matrix/emit/templates/sheet-layout.typ": sheet
#import "/matrix/emit/templates/chart.typ": chart-pages

// The name is repeated only on a page that may have come loose from the first.
#let signature(width) = context {
  let (at, last) = (counter(page).get().first(), counter(page).final().first())
  let place = if last > 1 { clipped(data.name, 24) + ", " + str(at) + " of " + str(last) + " · " }
  shortened(place + imprint.credit, width)
}

#let title = if "sheet" in data { data.name } else { data.name + " – flow chart" }
#show: theme.with(title: title, paper: data.paper, margin: margin, footer: footer(signature))

#if "sheet" in data { sheet(data.sheet, data.is_wide) } else { chart-pages(data.name, data.charts) }

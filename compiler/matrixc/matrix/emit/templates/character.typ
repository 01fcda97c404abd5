// One character's sheet, or its chart.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/sheet.typ": sheet, credit, margin
#import "/matrix/emit/templates/chart.typ": chart-pages

#let title = if "sheet" in data { data.name } else { data.name + " – flow chart" }
#show: theme.with(title: title, paper: data.paper, margin: margin, footer: credit(data.name))

#if "sheet" in data { sheet(data.sheet) } else { chart-pages(data.name, data.charts) }

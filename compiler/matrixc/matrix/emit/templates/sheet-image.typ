// A sheet on one page, for a virtual tabletop. A long one gets a larger page of the same shape.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/sheet.typ": margin
#import "/matrix/emit/templates/sheet-layout.typ": sheet

#show: theme.with(margin: margin, footer: clipped(data.imprint.credit, 120))
#set page(width: 8.5in * data.zoom, height: 11in * data.zoom)

#sheet(data.sheet, data.is_wide)

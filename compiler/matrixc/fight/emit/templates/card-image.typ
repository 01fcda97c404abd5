// One card, or the back, on a page of its own size.
#import "/fight/emit/templates/cards.typ": *

#show: theme
#set page(width: auto, height: auto, margin: 0pt)

#let bleed = if data.bleed { full-bleed } else { 0pt }
#if "face" in data { card(data.face, bleed) } else { back(data.back, bleed) }

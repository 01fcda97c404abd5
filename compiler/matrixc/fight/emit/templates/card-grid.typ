// Cards in rows with no gaps, as virtual tabletops import them.
#import "/fight/emit/templates/cards.typ": *

#show: theme
#set page(width: data.columns * card-width, height: data.rows * card-height, margin: 0pt, fill: black)

#for (at, face) in data.faces.enumerate() {
  place(dx: calc.rem(at, data.columns) * card-width, dy: calc.quo(at, data.columns) * card-height, card(face, 0pt))
}

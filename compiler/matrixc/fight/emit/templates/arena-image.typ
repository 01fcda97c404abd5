// An arena and its notes, for a virtual tabletop. tabletop.py says where the hexes go.
#import "/fight/emit/templates/cards.typ": *
#import "/fight/emit/templates/mat.typ": hexes, notes

#show: theme
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: parchment)

#place(dx: data.map.x * 1pt, dy: data.map.y * 1pt, hexes(data.mat.drawing, data.hex * 1pt))
#place(bottom + left, dx: 16pt, dy: -10pt, shrunk({
  block(below: 7pt, text(size: 17pt, weight: "black", words(data.mat.name)))
  text(size: 11pt, notes(data.mat))
}, (data.width - 32) * 1pt, (data.notes - 14) * 1pt))

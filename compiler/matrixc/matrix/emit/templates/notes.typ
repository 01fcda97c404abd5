// The designer's book, up to its charts: the rankings, the heat maps and the contents.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": *
#import "/matrix/emit/templates/standings.typ": standings

#show: book.with(imprint.title + " – designer's notes")

#masthead[Designer's notes]

#text(size: 11pt)[
  These pages give the odds away, so keep them from players who like a surprise. The chances are
  calculated, not simulated: each character against every other, with a toss for the first turn.
  #if data.has_guests [Until there is a second character, the others are Jayman's, which come with matrixc.]

  #if data.targets != () [
    *Meant to win more or less than half:* #words(data.targets.join("; ")). A match against such a boss
    is in the heat map, and counts in the ranking only for a character with no other opponent.
  ]
]

#for table in data.standings {
  standings(table)
  for line in table.extremes { block(above: 7pt, words(line)) }
}

#block(breakable: data.parts.len() > 30, above: 20pt, [== Flow charts] + contents)

#stand-ins

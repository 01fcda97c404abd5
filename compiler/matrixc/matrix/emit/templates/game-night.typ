// A knock-out bracket and a league table, to fill in with a pencil.
#import "/output/templates/theme.typ": *
#import "/matrix/emit/templates/book.typ": *

#show: book.with(imprint.title + " – game night")
#set page(margin: (x: 14mm, top: 14mm, bottom: 16mm))
#let pencil = 0.9pt + ink
#let small = text.with(size: 7.5pt, fill: muted)
#let how(body) = block(below: 14pt, text(size: 10pt, fill: muted, body))

// A name, as large as fits its room.
#let name-of(player, width, height, most: 14pt) = context {
  let name(size) = text(size: size, weight: "bold", par(leading: 0.35em, words(clipped(player.name, 44), longest: 16)))
  let whole(size) = stack(spacing: 3pt, name(size), ..if player.note != "" { (text(size: 6pt, fill: muted, words(player.note)),) })
  let fits(size) = measure(whole(size), width: width).height <= height and player.name.split().all(word => (
    measure(text(size: size, weight: "bold", clipped(word, 16))).width <= width
  ))
  let size = (14pt, 12pt, 10.5pt, 9pt, 8pt, 7pt).find(size => size <= most and fits(size))
  block(width: width, whole(if size == none { 6pt } else { size }))
}

#let entrant(player, width, side) = grid(
  columns: (side, auto), column-gutter: 7pt, align: left + horizon,
  decoration(face(player, side)), name-of(player, width - side - 10pt, side, most: calc.max(9pt, side / 3.2)),
)

// The knock-out

#let depth(node) = if type(node) == int { 0 } else { 1 + calc.max(..node.map(depth)) }

#let cup(size) = image(bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke-width='1.2' stroke-linecap='round' stroke-linejoin='round' stroke='"
    + accent.to-hex() + "'><path d='M7 3h10v6a5 5 0 0 1-10 0zM7 5H3.500c0 4 1.500 5.500 4 6M17 5h3.500c0 4-1.500 5.500-4 6M12 14v4M8 21v-3h8v3M6.500 21h11'/></svg>",
), format: "svg", width: size)

#let knock-out(players, tree, winner) = block(height: 1fr, width: 100%, layout(room => {
  let (rounds, above, gap) = (depth(tree), 22pt, 16pt)
  let pitch = (room.height - above) / players.len()
  let first = if rounds > 4 { 130pt } else if rounds > 2 { 170pt } else { 215pt }
  let step = (room.width - first) / rounds
  let tall = calc.min(pitch * 0.86, first * 0.44)
  // The box for the winner of round `n` ends here.
  let end(n) = first + n * step
  let joined(..points) = place(curve(
    stroke: (paint: muted, thickness: 0.9pt, join: "round"),
    curve.move(points.pos().first()), ..points.pos().slice(1).map(curve.line),
  ))
  let card(x, y, width, height, stroke: 0.9pt + accent, ..looks) = place(
    dx: x, dy: y - height / 2, block(width: width, height: height, radius: 5pt, stroke: stroke, ..looks),
  )
  // Returns the point at which a node's line leaves it, and its drawing.
  let draw(node, round) = if type(node) == int {
    let y = above + (node + 0.5) * pitch
    ((first, y), {
      card(0pt, y, first, tall, inset: 3pt, entrant(players.at(node), first - 4pt, tall - 6pt))
      if round > 0 { place(dx: first, dy: y - 10pt, box(width: step, align(center, small(emph[bye])))) }
    })
  } else {
    let sides = node.map(each => draw(each, round - 1))
    let y = sides.map(((from, _)) => from.last()).sum() / 2
    let (fork, left) = (end(round - 1) + gap / 2, end(round - 1) + gap)
    ((end(round), y), {
      for (from, drawn) in sides { drawn + joined(from, (fork, from.last()), (fork, y), (left, y)) }
      if round < rounds { card(left, y, step - gap, calc.min(tall, 40pt)) } else {
        card(left, y, step - gap, 52pt, stroke: 2.2pt + accent, fill: if not low-ink { accent-wash })
        let prize = stack(spacing: 5pt, decoration(cup(calc.min(step * 0.6, 72pt))), eyebrow(winner))
        place(dx: left, box(width: step - gap, height: y - 34pt, align(center + bottom, prize)))
      }
    })
  }
  for n in range(rounds) {
    let name = ("Final", "Semi-finals", "Quarter-finals").at(rounds - 1 - n, default: "Round " + str(n + 1))
    let (x, width) = if n > 0 { (end(n - 1) + gap, step - gap) } else { (0pt, first) }
    place(dx: x, block(width: width, inset: (bottom: 4pt), stroke: (bottom: 0.4pt + rule), text(size: 8.5pt, weight: "semibold", fill: accent, name)))
  }
  draw(tree, rounds).last()
}))

// The league

#let can-meet(one, other) = one.modes.any(mode => mode in other.modes)

#let league(players, rounds, room) = {
  let count = players.len()
  let is-listed = count <= 8
  let (names, total) = (if count <= 5 { 150pt } else { 125pt }, if count <= 5 { 42pt } else { 32pt })
  let across = (room.width - names - 2 * total) / count
  let down = calc.min(72pt, across, room.height * if is-listed { 0.6 } else { 1 } / (count + 1))
  let side = calc.min(down, across) - 6pt
  let round-of(pair) = rounds.position(matches => pair.sorted() in matches) + 1
  let meeting(row, column) = if row == column or not can-meet(players.at(row), players.at(column)) {
    table.cell(fill: if not low-ink { accent-wash }, inset: 0pt, line(start: (0%, 0pt), end: (100%, down), stroke: 0.4pt + rule))
  } else { table.cell(align: left + top, inset: 2pt, if not is-listed { text(size: 5.5pt, fill: muted, str(round-of((row, column)))) }) }
  let number(at) = text(size: 7.5pt, weight: "semibold", fill: muted, str(at + 1))
  table(
    columns: (names,) + (across,) * count + (total, total), rows: (down + 8pt,) + (down,) * count, inset: 0pt, align: center + horizon,
    stroke: (x, y) => if y == 0 { (bottom: pencil) } else if x == 0 { (bottom: 0.4pt + muted) } else { (rest: 0.4pt + muted, left: if x == count + 1 { pencil } else { 0.4pt + muted }) },
    table.header([], ..players.enumerate().map(((at, each)) => stack(spacing: 2pt, number(at), decoration(face(each, side)))), small[*Points*], small[*Place*]),
    ..players.enumerate().map(((row, each)) => (
      grid(columns: (12pt, auto), align: left + horizon, number(row), entrant(each, names - 12pt, side)),
      ..range(count).map(column => meeting(row, column)), [], [],
    )).flatten(),
  )
}

#let fixtures(players, rounds) = block(height: 1fr, above: 22pt, layout(room => {
  let across = if players.len() <= 3 { 1 } else if players.len() <= 6 { 2 } else { 3 }
  let lines = calc.ceil(rounds.len() / across)
  let width = (room.width - 20pt * (across - 1)) / across
  let down = calc.min(80pt, (room.height / lines - 24pt) / rounds.first().len())
  let score = box(width: calc.min(down - 4pt, 24pt), height: calc.min(down - 4pt, 24pt), radius: 2pt, stroke: 0.6pt + muted)
  let name(at) = name-of(players.at(at) + (note: ""), width / 2 - calc.min(down, 28pt) - 5pt, down - 3pt, most: 16pt - across * 2.4pt)
  let round(number, matches) = stack(spacing: 3pt, eyebrow("Round " + str(number)), grid(
    columns: (1fr, auto, auto, 1fr), rows: down, column-gutter: 4pt, align: (x, _) => horizon + if x == 0 { right } else { left },
    ..matches.filter(pair => can-meet(..pair.map(at => players.at(at)))).map(((one, other)) => (name(one), score, score, name(other))).flatten(),
  ))
  let ruled(each) = block(width: 100%, stroke: (top: 0.3pt + rule), inset: (top: 5pt), round(..each))
  grid(columns: (1fr,) * across, column-gutter: 20pt, row-gutter: 8pt, ..rounds.enumerate(start: 1).map(ruled))
}))

#let has-groups = data.groups.len() > 1
#let of-group(number) = if has-groups { ": group " + numbering("A", number) }
#let advance = [Write each winner in the next box. Toss a coin for the first turn, and play a drawn match again.]

#for (number, group) in data.groups.enumerate(start: 1) {
  masthead("Knock-out" + of-group(number))
  how(advance + if group.players.any(each => each.note != "") [ If two share no kind of match, a coin decides.])
  knock-out(group.players, group.bracket, if has-groups [Winner] else [Champion])
  pagebreak(weak: true)
}
#if has-groups {
  masthead[Knock-out: the finals]
  how(advance)
  let winner(at) = (name: numbering("A", at + 1) + ": the winner", portrait: none, note: "")
  knock-out(range(data.groups.len()).map(winner), data.finals, [Champion])
}
#for (number, group) in data.groups.enumerate(start: 1) {
  let count = group.players.len()
  page(flipped: count > 8, {
    masthead("League" + of-group(number))
    how[
      Everyone meets everyone once. Write each player's points in their own row: 2 for a win, 1 for a draw and 0 for a loss.
      #if count > 8 [The small number is the round.] A tie goes to whoever won between them.
    ]
    if count > 8 { block(height: 1fr, layout(room => league(group.players, group.rounds, (width: room.width, height: room.height - 10pt)))) } else {
      layout(room => league(group.players, group.rounds, (width: room.width, height: room.height - 130pt)))
      fixtures(group.players, group.rounds)
    }
  })
}

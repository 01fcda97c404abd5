// A token for a virtual tabletop, which cuts the disc out of this square.
#import "/output/templates/theme.typ": *
#import "/output/templates/picture.typ": fitted-picture, line-art

#show: theme
#set page(width: 100pt, height: 100pt, margin: 0pt, fill: rgb(data.ink))
#set text(fill: white, weight: "bold")

#let icon = if data.art != none { fitted-picture(data.art, 48pt, 48pt, radius: 8pt) } else if data.icon != "" {
  line-art(data.icon, 42pt, white, 1.8)
}
#let caption = context {
  let whole = text(size: if icon == none { 56pt } else { 20pt }, clipped(data.words, 16))
  scale(calc.min(1, 62pt / measure(whole).width) * 100%, reflow: true, whole)
}

#place(center + horizon, circle(radius: 45pt, stroke: 3pt + white))
#place(center + horizon, dy: if icon == none { 0pt } else { -4pt }, stack(spacing: 4pt, ..(icon, caption).filter(part => part != none)))

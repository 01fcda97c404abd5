// Draws a `Picture` from the data. It takes the arguments of `image`, such as `width` and `fit`.
#let picture(source, ..arguments) = image(
  bytes(sys.inputs.at(source.digest)), format: "svg", ..arguments,
)

// Fills the enclosing block with a picture. `kept` is the part of a tall one that stays, such as `top`.
#let filling(source, kept) = layout(room => block(..room, clip: true, {
  let scale = calc.max(room.width / source.width, room.height / source.height)
  let (width, height) = (source.width * scale, source.height * scale)
  place(center + kept, block(width: width, height: height, picture(source, width: width, height: height)))
}))

// The whole of a picture, as large as fits.
#let fitted-picture(source, width, height, ..looks) = {
  let scale = calc.min(width / source.width, height / source.height)
  box(clip: true, ..looks, picture(source, width: source.width * scale, height: source.height * scale))
}

// An SVG path on a grid of 24, on which its line is `weight` wide.
#let line-art(path, size, colour, weight) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path d='" + path
      + "' fill='none' stroke='" + rgb(colour).to-hex() + "' stroke-width='" + str(weight)
      + "' stroke-linecap='round' stroke-linejoin='round'/></svg>",
  ),
  format: "svg", width: size, height: size,
)

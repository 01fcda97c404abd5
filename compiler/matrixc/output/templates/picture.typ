// Draws a `Picture` from the data. It takes the arguments of `image`, such as `width` and `fit`.
#let picture(source, ..arguments) = image(
  bytes(sys.inputs.at(source.digest)), format: "svg", ..arguments,
)

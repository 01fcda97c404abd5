- id: matrixc-lint
  name: matrixc lint
  description: Check sheets and cards for mistakes.
  # The whole repository is read, because a card may name one in a file that has not changed.
  entry: matrixc lint --default-path .
  language: python
  files: \.(sheet|cards)$
  pass_filenames: false

- id: matrixc-fmt
  name: matrixc fmt
  description: Line up the tables in sheets and cards.
  entry: matrixc fmt
  language: python
  files: \.(sheet|cards)$

PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready

PLAYGROUND := editors/playground

.PHONY: all test check derived benchmarks playground check-playground

## Lint and build the sheets, then play a match.
all: $(READY)
	$(BIN)/matrixc lint sheets/
	$(BIN)/matrixc build sheets/
	$(BIN)/matrixc play vitani jayman --friend

test: $(READY)
	$(BIN)/python -m pytest -n auto --dist loadfile

## Style, types, the direction of imports, and that the committed files are up to date.
check: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/matrixc lint --strict sheets/
	$(BIN)/matrixc lint --strict examples/kitchen-wars/
	$(BIN)/matrixc lint --strict examples/toy-box/
	$(BIN)/matrixc fmt --check sheets/ examples/kitchen-wars/ examples/toy-box/
	$(BIN)/matrixc build sheets/ --check

## After changing a check, write the manual's list of checks again.
derived: $(READY)
	$(BIN)/python tools/derive.py

benchmarks: $(READY)
	$(BIN)/python -m pip install -q -c constraints.txt --group benchmarks
	$(BIN)/python -m benchmarks

## The static site, in editors/playground/dist/. Only this and its check need Node.
playground: $(READY) $(PLAYGROUND)/node_modules
	PYTHON="$(abspath $(BIN))/python" npm --prefix $(PLAYGROUND) run --silent build

check-playground: $(PLAYGROUND)/node_modules
	npm --prefix $(PLAYGROUND) run --silent check

$(PLAYGROUND)/node_modules: $(PLAYGROUND)/package.json
	cd $(PLAYGROUND) && npm install && touch node_modules

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q "pip>=25.1"
	$(BIN)/python -m pip install -q -c constraints.txt --group dev -e .
	$(BIN)/python -m compileall -q compiler
	@$(BIN)/python -c "open('$@', 'w').close()"

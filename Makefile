PYTHON ?= python3
SEED ?= 1
CASES ?= 2000
BIN := .venv/bin
READY := .venv/ready
LOWEST := .venv-lowest

.PHONY: demo test test-lowest lint lint-js fuzz docs screenshots benchmark

demo: $(READY)
	$(BIN)/hexmarch demo

test: $(READY)
	$(BIN)/pytest -q -n auto -rfEs

test-lowest: $(LOWEST)/ready
	$(LOWEST)/bin/pytest -q -n auto -rfEs

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

lint-js:
	npx --yes oxlint@1.100.0 --deny-warnings hexmarch tests

fuzz: $(READY)
	$(BIN)/python -m scripts.fuzz --seed $(SEED) --cases $(CASES)

docs: $(READY)
	$(BIN)/python -m scripts.tables

benchmark: $(READY)
	$(BIN)/python -m scripts.benchmark

screenshots: $(READY)
	$(BIN)/python -m scripts.screenshots

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hexmarch needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q hexmarch config widgets tui
	touch $@

# Only Hexmarch's own dependencies are held at their floors. The second install adds the tools, and changes none of them.
$(LOWEST)/ready: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --resolution lowest-direct --editable .
	$(LOWEST)/bin/uv pip freeze --python $(LOWEST) --exclude-editable > $(LOWEST)/floors.txt
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --quiet --constraint $(LOWEST)/floors.txt --editable '.[dev]'
	touch $@

PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
# These files record what has been installed: the package, the development tools, the site tools.
BASE := $(VENV)/.installed-base
DEV := $(VENV)/.installed-dev
DOCS := $(VENV)/.installed-docs
SCRIPT_TOOLS := node_modules/.installed
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo serve test test-slow installs lint docs bench clean

demo: $(BASE)
	@mkdir -p build
	$(BIN)/python examples/demo.py build/demo.db

serve: $(BASE)
	$(BIN)/ludocore $(addprefix --game-file ,$(sort $(wildcard examples/games/*.py))) serve

test: lint
	$(PYTEST) -m "not slow"

test-slow: $(DEV) $(SCRIPT_TOOLS)
	$(PYTEST) -m slow

installs: $(DEV)
	$(BIN)/python -m pytest tests/installing

# mypy and import-linter cannot follow the mapping of adapters/ and cli/ into the package, so they
# read the unpacked wheel. Building the wheel also tests the packaging.
lint: $(DEV) $(SCRIPT_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npm run --silent lint
	rm -rf build/lib build/wheel build/unpacked
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir build/wheel .
	$(BIN)/python -m zipfile --extract build/wheel/*.whl build/unpacked
	cd build/unpacked && $(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../mypy -p ludocore
	cd build/unpacked && MYPYPATH=. $(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../mypy ../../examples
	cd build/unpacked && $(BIN)/lint-imports --no-logo --no-cache ../../pyproject.toml

# Every warning, such as a broken link, fails the build. An incremental build would skip the warnings
# of unchanged pages, so the site is always built from scratch.
docs: $(DOCS)
	rm -rf build/site
	$(BIN)/python -m sphinx --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir build/doctrees . build/site
	@echo "Open build/site/index.html in a browser."

bench: $(DEV)
	$(BIN)/python -m tests.benchmarks

$(BASE): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ludocore needs Python 3.11 or later; try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(DEV): $(BASE)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

$(DOCS): $(BASE)
	$(BIN)/python -m pip install --quiet --editable '.[docs]'
	@touch $@

$(SCRIPT_TOOLS): package.json
	@command -v npm > /dev/null || { echo "Checking the browser table needs Node.js and npm." >&2; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

clean:
	rm -rf $(VENV) node_modules build *.egg-info

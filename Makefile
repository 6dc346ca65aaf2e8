# Paths stay relative, so a checkout in a folder with a space works.
PYTHON ?= python3
PY := .venv/bin/python
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: lab edit test quick lint notebooks site serve bench

lab: .venv/installed
	.venv/bin/aoc-helpers lab -- $(ARGS)

edit: .venv/installed
	$(PY) -m jupyterlab notebooks/01_parsing.ipynb $(ARGS)

test: .venv/installed-dev
	$(PY) -m pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadscope --no-loadscope-reorder $(ARGS)

# For between edits: no browser, no notebook kernels, and nothing marked slow.
quick: .venv/installed-dev
	$(PY) -m pytest tests --ignore tests/browser -m "not slow" -n auto --maxprocesses 4 $(ARGS)

lint: .venv/installed-dev
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	.venv/bin/lint-imports --no-cache
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings

notebooks: .venv/installed
	$(PY) -m tools.refresh $(ARGS)

site: .venv/installed
	$(PY) -m tools.build_site

serve: site
	$(PY) -m http.server --bind 127.0.0.1 --directory site $(ARGS)

bench: .venv/installed-dev
	$(PY) -m benchmarks.solving
	$(PY) -m benchmarks.scaling
	$(PY) -m benchmarks.scrubbing
	$(PY) -m benchmarks.simulations
	$(PY) -m benchmarks.playing
	$(PY) -m benchmarks.site
	$(PY) -m benchmarks.checking
	$(PY) -m benchmarks.marking

# An environment that was left by too old a Python is made afresh.
.venv/installed: requirements.txt pyproject.toml
	@$(PY) $(NEW_ENOUGH) 2>/dev/null || { \
	    rm -rf .venv; \
	    $(PYTHON) $(NEW_ENOUGH) || { \
	        echo "$(PYTHON) is missing or too old: this needs Python 3.11 or later."; \
	        echo "Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
	        exit 1; }; \
	    $(PYTHON) -m venv .venv; }
	$(PY) -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PY) -m pip install --quiet -r requirements-dev.txt
	touch $@

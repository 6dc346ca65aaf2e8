# Paths stay relative, so a checkout in a folder with a space works.
PYTHON ?= python3
PY := .venv/bin/python
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: lab test lint notebooks site bench

lab: .venv/installed
	$(PY) -m jupyterlab notebooks/01_parsing.ipynb $(ARGS)

test: .venv/installed-dev
	$(PY) -m pytest --nbval --nbval-current-env $(ARGS)

lint: .venv/installed-dev
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

notebooks: .venv/installed
	$(PY) -m tools.refresh

site: .venv/installed
	$(PY) -m tools.build_site

bench: .venv/installed-dev
	$(PY) -m benchmarks.solving
	$(PY) -m benchmarks.scaling
	$(PY) -m benchmarks.scrubbing

.venv/installed: requirements.txt pyproject.toml
	test -x $(PY) || $(PYTHON) -m venv .venv
	$(PY) -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PY) -m pip install --quiet -r requirements-dev.txt
	touch $@

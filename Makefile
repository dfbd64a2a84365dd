PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@

demo: .venv/installed
	$(BIN)/navplanner maze data/mazes/crossroads.txt --compare
	$(BIN)/navplanner route data/monaco.osm.pbf --from "Stade Louis II" --to "Casino de Monte Carlo" -o route.html

test: .venv/installed
	$(BIN)/python -m pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

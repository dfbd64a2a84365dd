PYTHON ?= python3
PYTHON312 ?= python3.12
BIN := .venv/bin

.PHONY: demo test test-bounds lint notebooks wheels test-lowest bench bench-routes

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@

demo: .venv/installed
	$(BIN)/navplanner maze data/mazes/crossroads.txt --compare
	$(BIN)/navplanner route data/monaco.osm.pbf --from "Stade Louis II" --to "Casino de Monte Carlo" -o route.html

test: .venv/installed
	$(BIN)/python -m pytest

test-bounds: .venv/installed
	export NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$$(mktemp -d) && \
	$(BIN)/python -m pytest tests/search tests/graphs tests/mazes tests/streets tests/render tests/server/osrm && \
	$(BIN)/python -m pytest tests/native/every_kernel_ran.py

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: .venv/installed
	$(BIN)/python scripts/run_notebooks.py notebooks/*.ipynb

# No user needs a compiler: every dependency has a wheel on each platform, for the oldest and the newest Python.
define resolve
	for platform in x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-manylinux_$(2) aarch64-manylinux_$(2); do \
		MACOSX_DEPLOYMENT_TARGET=14.0 $(BIN)/uv pip compile --quiet pyproject.toml --extra fleet --extra serve --extra terrain --only-binary :all: \
			--python $(BIN)/python --python-version $(1) --python-platform $$platform >/dev/null || exit; \
		echo "Wheels resolve for Python $(1) on $$platform"; \
	done
endef

# The second argument is the oldest glibc. orjson's wheels for Python 3.15 need a newer one.
wheels: .venv/installed
	@$(call resolve,3.11,2_28)
	@$(call resolve,3.14,2_28)
	@$(call resolve,3.15,2_39)

# The lower bounds in pyproject.toml are true. They are those of the oldest Python, which PYTHON must be.
test-lowest: .venv/installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --only-binary :all: --resolution lowest-direct \
		-r pyproject.toml --extra fleet --extra serve --extra terrain "pytest>=8"
	$(BIN)/uv pip install --quiet --python .venv-lowest --no-deps -e .
	NUMBA_CACHE_DIR=$(CURDIR)/.venv-lowest/numba .venv-lowest/bin/python -m pytest -o addopts= tests/test_smoke.py

# The peers' wheels need Python 3.12. DATA holds maps/, graphs/ and grids/; ARGS=--help lists the filters.
.venv-bench/installed: pyproject.toml benchmarks/requirements.txt
	$(PYTHON312) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet -r benchmarks/requirements.txt -e ".[fleet,serve]"
	touch $@

BENCH_ARGS = "$(or $(DATA),$(error Name the data: make $@ DATA=folder))" $(ARGS)

bench: .venv-bench/installed
	@.venv-bench/bin/python -m benchmarks $(BENCH_ARGS)

bench-routes: .venv-bench/installed
	@.venv-bench/bin/python -m benchmarks.check_routes $(BENCH_ARGS)

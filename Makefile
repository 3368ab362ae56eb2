PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint versions

demo: .venv/installed
	$(BIN)/kg build examples
	$(BIN)/kg query top-authors limit=10 -f table
	$(BIN)/kg query top-concepts limit=30 -f table

# Hundreds of tests start a process, which would compile the package again wherever Python may not save bytecode.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q kg
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Renews the exact versions that the other targets install.
versions: .venv/installed-dev
	$(BIN)/uv pip compile -q --upgrade --universal --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command 'make versions' pyproject.toml -o constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@

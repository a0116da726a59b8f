PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --disable-pip-version-check

# Without cached bytecode, every node compiles its imports anew each time that it starts.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo setup test lint

# For example: make demo ARGS="--seconds 60"
demo: .venv/has-demo
	$(BIN)/pamor demo $(ARGS)

setup: .venv/has-dev
	sh .ci/system-packages
	PYTHON=$(PYTHON) sh .ci/reachy-daemon
	$(BIN)/pamor download

test: setup
	$(BIN)/pytest $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/has-demo: pyproject.toml setup.py | $(BIN)/pip
	$(PIP) -e '.[ros,sim]'
	touch $@

# torch goes first, at the release that trained the models; otherwise pip takes the newest.
.venv/has-dev: pyproject.toml setup.py | $(BIN)/pip
	$(PIP) torch==2.13.0
	$(PIP) -e '.[dev]'
	touch .venv/has-demo $@

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --disable-pip-version-check --no-compile
# ROS comes as a hundred small wheels, which uv installs in a tenth of the time that pip takes.
UV := $(BIN)/uv pip install --quiet --python $(BIN)/python

# Without cached bytecode, every node compiles its imports anew each time that it starts.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo setup text-models system-packages reachy-daemon test lint

# For example: make demo ARGS="--seconds 60"
demo: .venv/has-demo
	$(BIN)/pamor demo $(ARGS)

setup: text-models reachy-daemon

# The tests have no network, so both forms of the text encoder are fetched here.
text-models: .venv/has-dev
	$(BIN)/pamor download
	$(BIN)/python -c 'from pamor_training.corpus.wording import text_model; text_model()'

system-packages:
	sh .ci/system-packages

reachy-daemon: system-packages | $(BIN)/uv
	sh .ci/reachy-daemon

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "Python 3.11 to 3.13 is needed, as Cyclone DDS has no wheel for 3.14: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) uv

.venv/has-demo: pyproject.toml setup.py | $(BIN)/uv
	$(UV) -e '.[ros,sim]'
	touch $@

# torch goes first, at the release that trained the models; otherwise pip takes the newest.
.venv/has-dev: pyproject.toml setup.py | $(BIN)/uv
	$(PIP) --no-deps torch==2.13.0
	$(UV) -e '.[dev]'
	touch .venv/has-demo $@

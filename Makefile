# Every target creates the environment first if it has to. `make help` lists them.
PYTHON ?= python3
VENV ?= .venv
PIP_FLAGS ?=
BIN := $(VENV)/bin
READY := $(VENV)/.installed
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 8
PACKAGE := generated/spvdialect_generated
# The folder that holds spirv.core.grammar.json; `.ci/install-oracles` puts one here.
GRAMMAR ?= .oracles/include/spirv/unified1

# Many tests start a Python, which would otherwise compile the package each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help generate check-generated import-grammar lint prove verdict import-all test test-long demo bench

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 18

$(READY): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(PIP_FLAGS) --editable '.[dev]'
	touch $@

generate: $(READY) ## Write generated/ from opdefs/
	$(BIN)/spvdialect generate opdefs -o $(PACKAGE)

check-generated: $(READY) ## Fail with a diff if generated/ and opdefs/ have drifted apart
	$(BIN)/spvdialect generate opdefs -o $(PACKAGE) --check

# The solver's time is on the clock, and a busy machine must not leave a rule unproved.
prove: $(READY) ## Prove the built-in rules; fail unless every exact one is proved
	$(BIN)/spvdialect generate opdefs -o $(PACKAGE) --check --prove --prove-timeout 1200 \
		| grep ' 0 unproved, 0 wrong'

verdict: $(READY) ## Compare verify with spirv-val on every changed instruction
	PYTHONPATH=tests $(BIN)/python -m support.verdict

import-all: $(READY) ## Import every other dialect of MLIR, and have mlir-opt read its text
	PYTHONPATH=tests $(BIN)/python -m support.ods_sweep

import-grammar: $(READY) ## Write opdefs/spirv/khronos/ from the Khronos grammar in GRAMMAR
	$(BIN)/python -m spvdialect_codegen.importers.khronos $(GRAMMAR) opdefs/spirv/khronos

lint: $(READY) ## Run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: $(READY) ## Run the tests, but for the few long ones
	$(PYTEST) -m 'not long' --dist loadfile

test-long: $(READY) ## Run those: the deepest nests, and every `computes` against its oracle
	$(PYTEST) -m long --dist worksteal

demo: generate ## Lower a kernel to a binary, read it back and run it, showing each stage
	$(BIN)/python examples/demo.py

bench: $(READY) ## Measure against MLIR and the other peers
	$(BIN)/python benchmarks/run.py

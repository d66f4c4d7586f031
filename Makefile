# Everything is installed into .venv, and the command ends up at .venv/bin/nippon.
PYTHON ?= python3
PYTEST_ARGS ?=

BIN := .venv/bin
BUILT := .venv/.built
TOOLS := .venv/.tools
GENERATOR := .venv/generator/.installed
CYTHON_SOURCES := $(shell find engine search training -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: build demo test test-slow lint stubs clean

build: $(BUILT)

demo: $(BUILT)
	@$(BIN)/python examples/demo.py

test: $(BUILT)
	$(BIN)/pytest --numprocesses=auto --dist=worksteal -ra -m 'not slow' $(PYTEST_ARGS)

test-slow: $(BUILT)
	$(BIN)/pytest --numprocesses=auto --dist=worksteal -ra -m slow $(PYTEST_ARGS)

lint: $(TOOLS) $(GENERATOR)
	PATH="$(CURDIR)/$(BIN):$$PATH" bash .ci/lint

stubs: $(GENERATOR)
	.venv/generator/bin/python proto/generate.py

clean:
	rm -rf .venv build dist *.egg-info
	find engine search training -name '*.so' -delete

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "$(PYTHON) is not Python 3.11 or newer. Name one that is: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

$(BUILT): pyproject.toml setup.py $(CYTHON_SOURCES) | $(BIN)/pip
	@echo "Installing into .venv and compiling. This takes a minute or two."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test]'
	@# pip installs an import hook, which editors can't read. A path they can.
	@echo "$(CURDIR)/build/import-tree" > "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/nippon-ai.pth"
	@touch $@

$(TOOLS): pyproject.toml | $(BUILT)
	$(BIN)/python .ci/extras.py dev | $(BIN)/pip install --quiet --disable-pip-version-check --requirement /dev/stdin
	@touch $@

# The generator needs an older protobuf than the program may have, so it has an environment of its own.
$(GENERATOR): pyproject.toml | $(BIN)/pip
	$(BIN)/python -m venv $(@D)
	$(BIN)/python .ci/extras.py stubs | $(@D)/bin/pip install --quiet --disable-pip-version-check --requirement /dev/stdin
	@touch $@

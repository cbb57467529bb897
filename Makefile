PYTHON ?= python3
DURATIONS ?= 10
WORKERS = 2
BIN := .venv/bin
PYTEST = PYTHONDONTWRITEBYTECODE= $(abspath $(BIN))/pytest --numprocesses=$(WORKERS) \
	--dist=worksteal --durations=$(DURATIONS)

.PHONY: demo serve test test-slow test-pure lint lint-kits lint-site protos bench fuzz

demo: .venv/installed  ## Play the demo league afresh, and print its standings
	rm -f results/demo/results.sqlite*
	$(BIN)/arena run demo

serve: .venv/installed  ## Host the demo league at http://127.0.0.1:8000
	$(BIN)/arena serve demo

test: .venv/installed-test  ## Run the tests
	$(PYTEST)

# The slow tests often wait for a clock or a server, so a third worker keeps two cores busy.
test-slow: WORKERS = 3
test-slow: .venv/installed-test  ## Run the slow tests
	$(PYTEST) -m slow

# The compiled modules' tests, and their docstrings' examples, in a copy with nothing compiled.
# The fingerprints stand for the engine's long tests, which would take minutes on this build.
PURE_TESTS := engine tests/protocol tests/test_batch.py tests/test_sdk.py \
	$(patsubst %,tests/engine/test_%.py,fingerprint records refusals rules deluxe trust variants) \
	$(patsubst %,tests/engine/test_%.py,conveniences plain_data playouts)

test-pure: .venv/installed-test  ## Test the engine as pure Python
	rm -rf build/pure && mkdir -p build/pure/copy
	ln -s $(abspath ../shared) build/pure/shared
	tar -c --exclude='*.so' arena benchmarks docs engine sample_bots tests pyproject.toml | tar -xC build/pure/copy
	cd build/pure/copy && export PYTHONPATH=engine:. && \
		$(abspath $(BIN))/python -c 'from powergrid._record import COMPILED; assert not COMPILED' && \
		$(PYTEST) $(PURE_TESTS)

lint: .venv/installed-test .venv/installed-lint  ## Check style, types, imports and the protocol
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint protos
	rm -rf build/protos && mkdir -p build/protos && $(call protoc,build/protos)
	@for file in bot_pb2.py bot_pb2.pyi; do \
		cmp build/protos/arena/protocol/$$file arena/protocol/$$file || \
		{ echo "The generated code is out of date: run 'make protos'." >&2; exit 1; }; done

lint-kits:  ## Check the starter kits, each with its own language's tools
	sample_bots/lint.sh

lint-site:  ## Check the site's scripts and styles
	arena/site/lint.sh

protos: .venv/installed-lint  ## Generate the Python messages from protos/
	$(call protoc,.)

BENCH ?= $(basename $(notdir $(shell grep -l __main__ benchmarks/*.py)))

bench: .venv/installed-bench  ## Run the benchmarks, or some: make bench BENCH="engine startup"
	@for name in $(BENCH); do printf '\n## %s\n\n' $$name; $(BIN)/python -m benchmarks.$$name || exit; done

FUZZ_TARGETS ?= league index manifest map_file reply archive same_hash
FUZZ_SECONDS ?= 90

fuzz: .venv/installed-fuzz  ## Fuzz the input readers; an input that fails is kept in build/fuzz/
	for target in $(FUZZ_TARGETS); do mkdir -p build/fuzz/$$target && \
		$(BIN)/python -m fuzz.targets $$target build/fuzz/$$target -artifact_prefix=build/fuzz/$$target- \
		-max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=256 -len_control=0 || exit; done

# A bot's requirements may bring an older protobuf. The generated code works from 3.20 on, and
# tests/bots/test_requirements.py shows that, so its refusal of older versions is cut out.
protoc = $(BIN)/python -m grpc_tools.protoc -Iarena/protocol=protos/powergrid/v1 \
	--python_out=$(1) --pyi_out=$(1) arena/protocol/bot.proto && \
	sed -i -e '/^_runtime_version\./,/^)/d' -e '/ runtime_version /d' $(1)/arena/protocol/bot_pb2.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "This needs Python 3.11 or later: try 'make PYTHON=python3.11'." >&2; exit 1; }
	$(PYTHON) -m venv .venv

# Installing compiles the engine beside its source, which the compiled files then hide.
COMPILED := setup.py $(wildcard engine/powergrid/*.py engine/powergrid/_json/*.py) \
	arena/protocol/replies.py

.venv/installed: pyproject.toml $(COMPILED) | $(BIN)/pip
	find engine arena -name '*.so' -delete
	$(BIN)/pip install --quiet --editable .
	touch $@

# Only the extra's own packages, since installing the project would compile it again.
.venv/installed-%: pyproject.toml | .venv/installed
	$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
		print(*project["optional-dependencies"]["$*"], sep="\n")' > .venv/$*.txt
	$(BIN)/pip install --quiet --requirement .venv/$*.txt
	touch $@

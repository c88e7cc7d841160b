PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# Other people's maps, for the tests and benchmarks that use them.
export TUXARENA_CORPUS ?= $(abspath $(wildcard ../shared/corpus))

.PHONY: serve play test lint bench soak compare compiled

serve: .venv/.installed
	$(BIN)/tuxarena serve $(ARGS)

play: .venv/.installed
	$(BIN)/tuxarena play $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow" $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
ifneq ($(shell command -v npm)$(CI),)
	$(MAKE) --silent node_modules/.installed
	npm run --silent lint
else
	@echo "There is no npm here, so the JavaScript was not checked."
endif

bench: .venv/.installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

soak: .venv/.installed-dev
	$(BIN)/python -m tests.benchmarks.soak $(ARGS)

compare: compiled
	$(BIN)/python -m tests.benchmarks.compare $(ARGS)

# With PYTHONPATH=build/compiled, any command runs on this build.
compiled: .venv/.installed-dev
	@echo "Compiling. This takes about a minute."
	rm -rf build/compiled
	HATCH_BUILD_HOOKS_ENABLE=true $(PIP) --no-deps --no-build-isolation --target build/compiled .

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) run.py install

.venv/.installed-dev: .venv/.installed
	$(PYTHON) run.py install dev

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

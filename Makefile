# Every target sets up what it needs: system packages, a virtual environment and the build.

PYTHON ?= python3
BIN := .venv/bin
PIP := PYTHONWARNINGS=ignore $(BIN)/pip install --quiet
PYTEST := $(BIN)/python -m pytest -q
C_FILES := $(shell find csrc -name '*.[ch]')
C_SOURCES := $(filter-out csrc/platform/windows% csrc/platform/macos%,$(filter %.c,$(C_FILES)))

RENDER_PACKAGES := libosmesa6
TEST_PACKAGES := $(RENDER_PACKAGES) libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri glslang-tools xvfb git \
	g++ nodejs node-typescript rapidjson-dev
IN_PROCESS := not browser and not packaging

.PHONY: demo test test-browser test-sanitized test-mesas soak fuzz lint format bench figures clean

demo: .venv/built
	@tools/install-packages $(RENDER_PACKAGES)
	$(BIN)/python docs/scripts/demo.py build/demo

test: test-tools
	SPRITEFX_BACKEND=osmesa $(PYTEST) -n auto -m "not browser"
	SPRITEFX_BACKEND=egl $(PYTEST) -n auto -m "$(IN_PROCESS)"

test-browser: test-tools
	@tools/install-packages chromium fonts-dejavu-core
	$(PYTEST) -m browser

# Python leaks by design at exit, so leaks are left to tests/render/test_leaks.py.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED := PYTHONPATH=$(CURDIR)/build/sanitized/lib PYTHONMALLOC=malloc \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) libstdc++.so.6"

test-sanitized: test-tools
	rm -rf build/sanitized
	CFLAGS="$(SANITIZERS) -g" $(BIN)/python setup.py --quiet build --build-base build/sanitized \
		--build-lib build/sanitized/lib
	$(SANITIZED) $(BIN)/python -c "import spritefx._core as c; assert 'sanitized' in c.__file__"
	for backend in osmesa egl; do SPRITEFX_BACKEND=$$backend $(SANITIZED) \
		$(PYTEST) -n auto -m "$(IN_PROCESS) and not memory" || exit; done

# Needs micromamba. An empty file hides the system's OSMesa from the newest Mesa, which has none.
MESAS := $(CURDIR)/build/mesas
OTHER_MESA_TESTS := $(PYTEST) -n auto -m "$(IN_PROCESS) and not both_backends"

test-mesas: test-tools $(MESAS)/25.0 $(MESAS)/newest
	export LD_LIBRARY_PATH=$(MESAS)/25.0/lib; \
		$(BIN)/spritefx info | grep "Mesa 25.0.5" && $(OTHER_MESA_TESTS)
	export LD_LIBRARY_PATH=$(MESAS)/newest/lib \
		__EGL_VENDOR_LIBRARY_FILENAMES=$$(find $(MESAS)/newest -name 50_mesa.json); \
		$(BIN)/spritefx info | grep -A4 "backend *egl" && $(OTHER_MESA_TESTS)

$(MESAS)/25.0:
	micromamba create --yes --quiet --prefix $@ --channel conda-forge mesalib=25.0.5

$(MESAS)/newest:
	micromamba create --yes --quiet --prefix $@ --channel conda-forge mesalib libegl
	touch $@/lib/libOSMesa.so.8

soak: test-tools
	for backend in osmesa egl; do SPRITEFX_BACKEND=$$backend SPRITEFX_SOAK=1 \
		$(PYTEST) -s tests/render/test_leaks.py -k test_flat || exit; done

fuzz: test-tools
	SPRITEFX_FUZZ=1 $(PYTEST) -n auto --hypothesis-profile=fuzz \
		-k "any_text or cut_anywhere or damaged or made_up"

C_OPTIONS = -std=c11 -D_GNU_SOURCE -DPy_LIMITED_API=0x030B0000 -Icsrc -isystem build/glad/include \
	$(shell $(BIN)/python -c "import numpy, sysconfig; \
		print('-isystem', numpy.get_include(), '-isystem', sysconfig.get_path('include'))")

lint: .venv/dev build/glad
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	tools/check-c-layers
	$(BIN)/python -m mypy.stubtest spritefx._core
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	for file in $(C_SOURCES); do \
		$(CC) $(C_OPTIONS) -O3 -Wall -Wextra -Werror -c $$file -o /dev/null || exit; done
	$(BIN)/clang-tidy --quiet $(C_SOURCES) -- $(C_OPTIONS)

format: .venv/dev
	$(BIN)/ruff check --fix --select I
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(C_FILES)

bench: test-tools
	$(BIN)/python -m tests.benchmarks $(TABLES)

figures: test-tools
	$(BIN)/python docs/scripts/demo.py docs/images
	$(BIN)/python docs/scripts/figures.py docs/images

clean:
	rm -rf .venv build dist python/*.egg-info *.egg-info python/spritefx/*.so

include tools/platforms.mk

.PHONY: test-tools
test-tools: .venv/dev
	@tools/install-packages $(TEST_PACKAGES)

$(BIN)/pip:
	@tools/install-packages gcc libc6-dev \
		$(if $(filter /usr,$(shell $(PYTHON) -c "import sys; print(sys.base_prefix)")),python3-dev python3-venv)
	$(PYTHON) -m venv .venv

.venv/built: $(C_FILES) setup.py pyproject.toml | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/dev: pyproject.toml | .venv/built
	$(PIP) --editable ".[dev]"
	touch $@

build/glad: | .venv/dev
	$(BIN)/python setup.py --quiet build_ext

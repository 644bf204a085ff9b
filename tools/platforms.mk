# Wheels, and the tests on other systems. These need Debian 12 on x86-64, and micromamba.

.PHONY: wheels cross test-wheel test-windows test-windows-quick test-arm lint-platforms

CONDA := micromamba create --yes --quiet --channel conda-forge --prefix
WHEEL_TOOLS := build/wheel-tools/bin
PACKAGE_FILES := setup.py pyproject.toml $(C_FILES) \
	$(shell find python/spritefx shaders -type f ! -name '*.pyc' ! -name '*.so')
LINUX := manylinux2014_x86_64
CROSS := win_amd64 linux_aarch64 macosx_11_0_arm64 macosx_11_0_x86_64
wheel = build/wheels/$(1)/*.whl

# pytest's arguments, for running only some tests: make test-windows TESTS=tests/files
TESTS ?=
FOREIGN_PYTEST := -m pytest -q -p no:cacheprovider
WITHOUT_TOOLS := not browser and not packaging and not tools

wheels: build/wheels/$(LINUX) build/wheels/win_amd64
	rm -rf dist
	mkdir dist
	cp $(addsuffix /*.whl,$^) dist
	test -z "$$(find dist -size +40000000c)"
	@ls -l dist

cross: $(addprefix build/wheels/,$(CROSS))

# First in a root with no Mesa and no compiler, then beside the system's Mesa and its users.
test-wheel: build/wheels/$(LINUX) build/bare/ready build/portable test-tools
	tools/bare-run $(BARE_PIP) install --quiet --no-index --no-deps --force-reinstall \
		$(call wheel,$(LINUX))
	tools/bare-run python $(FOREIGN_PYTEST) -n auto $(TESTS) \
		-m "$(WITHOUT_TOOLS) and not system_mesa and not both_backends"
	tools/bare-run python $(FOREIGN_PYTEST) build/portable
	rm -rf build/bare/beside
	$(PIP) --no-deps --target build/bare/beside $(call wheel,$(LINUX))
	export PYTHONPATH=$(CURDIR)/build/bare/beside; $(BIN)/spritefx info | grep spritefx-mesa && \
		$(PYTEST) -n auto tests/render/test_neighbours.py tests/platforms/test_wheel.py

# That page's example uses Dask, which hangs under Wine.
test-windows: build/wheels/win_amd64 build/wine/ready build/portable
	@tools/install-packages wine wine64 xvfb xauth libgl1 libgl1-mesa-dri
	tools/wine-python -m pip install --quiet --no-index --no-deps --force-reinstall \
		--no-warn-script-location $(call wheel,win_amd64)
	tools/wine-python $(FOREIGN_PYTEST) -n auto -m "$(WITHOUT_TOOLS)" $(TESTS) \
		--deselect "tests/test_docs.py::test_python_examples[runtime.md]"
	tools/wine-python $(FOREIGN_PYTEST) build/portable

test-windows-quick: TESTS = tests/platforms tests/files tests/render/test_backends.py \
	$(wildcard tests/cocos/test_*_frames.py)
test-windows-quick: test-windows

test-arm: TESTS = tests/cocos tests/effects tests/render/test_fast_path.py tests/render/test_loops.py
test-arm: build/wheels/linux_aarch64 build/arm/ready build/portable
	@tools/install-packages qemu-user
	$(ARM_PIP) --no-deps --upgrade --platform linux_aarch64 $(call wheel,linux_aarch64)
	tools/arm-python $(FOREIGN_PYTEST) -n auto -m "$(WITHOUT_TOOLS) and not half_floats" $(TESTS)
	tools/arm-python $(FOREIGN_PYTEST) build/portable

# Zig's headers stand in for those of the two systems.
ZIG_HEADERS = $(wildcard build/wheel-tools/lib/python3.11/site-packages/ziglang/lib/libc/include)
TIDY = $(BIN)/clang-tidy --quiet $(wildcard csrc/platform/$(1)*.c) -- -std=c11 -Icsrc \
	-isystem build/glad/include -target $(2) -nostdlibinc -isystem $(ZIG_HEADERS)/$(3)

lint-platforms: .venv/dev build/glad $(WHEEL_TOOLS)/auditwheel
	$(call TIDY,windows,x86_64-windows-gnu,any-windows-any)
	$(call TIDY,macos,arm64-apple-macos11,any-darwin-any)
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	PATH=$(CURDIR)/$(WHEEL_TOOLS):$$PATH actionlint
	$(WHEEL_TOOLS)/shellcheck .ci/run $(shell grep -l '^#!.*sh$$' tools/*)

# Python 3.11, since a wheel for the stable ABI works only from the version of its headers on.
$(WHEEL_TOOLS)/auditwheel:
	$(CONDA) $(CURDIR)/build/wheel-tools python=3.11 pip actionlint llvm-tools=20.1.8 shellcheck
	$(WHEEL_TOOLS)/pip install --quiet auditwheel build glad2 numpy setuptools \
		$(shell grep -o 'ziglang==[0-9.]*' pyproject.toml)

build/toolchain/bin/meson:
	$(CONDA) $(CURDIR)/build/toolchain llvmdev=20.1.8 gxx_linux-64=13 sysroot_linux-64=2.17 \
		python=3.12 meson ninja mako pyyaml packaging bison flex pkg-config zstd-static zlib patchelf

build/mesa/bundle/licenses: tools/build-mesa tools/gather-licences | build/toolchain/bin/meson
	@tools/install-packages curl xz-utils
	tools/build-mesa

$(CROSS:%=build/targets/%/site): build/targets/%/site: | $(WHEEL_TOOLS)/auditwheel
	tools/fetch-python $*

$(addprefix build/wheels/,$(LINUX) $(CROSS)): $(PACKAGE_FILES) | $(WHEEL_TOOLS)/auditwheel
	rm -rf $@
	tools/build-wheel $(@F) $@

build/wheels/$(LINUX): build/mesa/bundle/licenses
$(addprefix build/wheels/,$(CROSS)): build/wheels/%: build/targets/%/site

# Baselines written by the system's Mesa on x86-64, which every other system must match.
build/portable: tests/platforms/portable_frames.py $(PACKAGE_FILES) | test-tools
	rm -rf $@ $@.part
	mkdir $@.part
	cp $< $@.part/test_frames.py
	cp -r tests/data $@.part
	touch $@.part/pytest.ini
	$(PYTEST) $@.part --snapshot-update
	mv $@.part $@

FETCH := --quiet --only-binary :all:

BARE_PIP := /usr/bin/python3 -m pip --python /venv/bin/python
build/bare/ready: pyproject.toml | build/wheels/$(LINUX)
	tools/unpack-debian amd64 build/bare/root python3 python3-pip libstdc++6
	$(WHEEL_TOOLS)/pip download $(FETCH) --dest build/bare/root/wheels \
		"$$(echo $(call wheel,$(LINUX)))[test]"
	tools/bare-run python3 -m venv --without-pip /venv
	tools/bare-run $(BARE_PIP) install --quiet --no-index --find-links /wheels "spritefx[test]"
	touch $@

# pip judges "only on Windows" by the system that it runs on, so two such packages are named here.
# micromamba does likewise, and puts pip itself in Linux's "lib".
build/wine/ready: pyproject.toml | build/wheels/win_amd64
	rm -rf build/wine
	mkdir build/wine
	cp -r build/targets/win_amd64 build/wine/python
	rm -r build/wine/python/site build/wine/python/lib
	$(WHEEL_TOOLS)/pip install $(FETCH) --platform win_amd64 \
		--target build/wine/python/Lib/site-packages \
		"$$(echo $(call wheel,win_amd64))[test]" colorama tzdata pip
	touch $@

ARM_PIP := $(WHEEL_TOOLS)/pip install $(FETCH) --platform manylinux_2_28_aarch64 \
	--platform manylinux2014_aarch64 --target build/arm/root/usr/lib/python3/dist-packages
build/arm/ready: pyproject.toml | build/wheels/linux_aarch64
	tools/unpack-debian arm64 build/arm/root python3 libosmesa6
	$(ARM_PIP) --platform linux_aarch64 "$$(echo $(call wheel,linux_aarch64))[notebook,pytest]" \
		ephem hypothesis pytest-xdist
	touch $@

# A front for CMake. CMakePresets.json describes the builds under build/.

install := scripts/install-packages
npm_packages := node_modules/.package-lock.json
npm_peers := bench/npm/node_modules/.package-lock.json
demos := bounce drape
bench_scenes := curtain irregular drape balls
lint_mode := check
FUZZ_SECONDS ?= 300

MAKEFLAGS += --no-print-directory
# An existing build folder keeps the generator that it has.
export CMAKE_GENERATOR ?= Ninja
configure := cmake --log-level=WARNING
build_preset = $(configure) --preset $(1) >/dev/null && cmake --build build/$(1)
test_preset = $(call build_preset,$(1)) && scripts/run-tests build/$(1) --label-exclude full

.PHONY: all command editor package demo player test test-full fuzz lint format bench wasm web web-example clean help
.PHONY: test-packages test-release test-sanitize test-clang test-slow test-thread arm windows
.NOTPARALLEL:
.SILENT:

all: command ## Build the command, build/supple, and its editor
	$(MAKE) editor || { echo "build/supple works, but for its editor. See docs/building.md."; false; }
	echo; echo "Built. Now try: build/supple edit examples/cape.json"

command: ## Build the command without the page of its editor
	$(install) build tools
	$(configure) -S . -B build -DSUPPLE_TOOLS=ON >/dev/null
	cmake --build build --target supple-cli supple-shared --parallel

package: all ## Make a .deb, a tarball and the npm package in build/packages
	$(install) package
	cpack --config build/CPackConfig.cmake
	npm pack ./web/package --silent --pack-destination build/packages

demo: command ## Bake a soft body and a cloth into build/demo
	mkdir -p build/demo
	for name in $(demos); do \
	    build/supple bake examples/$$name.json -o build/demo/$$name.glb -o build/demo/$$name.webp \
	    || exit; \
	done
	echo; echo "Open a preview in a web browser, or import a .glb into Blender or a game engine:"
	for name in $(demos); do \
	    printf '  %s\n' "$$PWD/build/demo/$$name.webp" "$$PWD/build/demo/$$name.glb"; \
	done

player: command ## Build the SDL2 example, build/supple-player, and cook a scene for it
	$(install) player
	$(configure) -S . -B build >/dev/null
	cmake --build build --target supple-player --parallel
	mkdir -p build/demo
	build/supple cook examples/everything.json -o build/demo/everything.sup
	echo; echo "Now run: build/supple-player build/demo/everything.sup"

# One stage's failure does not hide the results of the next.
test: test-packages ## Run the linters, and the tests with and without sanitisers
	$(MAKE) --keep-going lint test-release test-sanitize

test-full: test-packages ## Also run the slow checks: Blender, Chromium, packages, Arm, Windows, clang, ThreadSanitizer
	$(install) full package
	$(MAKE) --keep-going arm lint test-release test-sanitize test-clang test-slow test-thread \
	    lint_mode=deep lint_builds=build/arm-clang

test-release test-sanitize test-clang: test-packages editor
	$(call test_preset,$(@:test-%=%))

test-slow: test-release test-sanitize test-clang arm windows
	scripts/run-tests build/release --label-regex full
	scripts/run-tests build/sanitize --label-regex sanitised

arm:
	$(install) build arm
	$(call build_preset,arm)
	$(call build_preset,arm-clang)

windows:
	$(install) build windows
	$(call build_preset,windows)

# The io library starts no threads, and stops a stuck reader by a signal that this sanitiser delays.
test-thread: test-packages
	if scripts/thread-sanitizer-works; then $(call test_preset,thread) --exclude-regex ^io_; \
	else echo "Skipped: ThreadSanitizer does not run on this machine"; fi

fuzz: ## Fuzz each reader, or those in FUZZ_TARGETS, for FUZZ_SECONDS of processor time each
	$(install) build tools test node fuzz
	$(call build_preset,fuzz) --target fuzzer
	node tests/fuzz/run.mjs build/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# Building the npm package and the editor runs tsc.
lint: test-packages editor ## Run the linters
	$(configure) --preset release >/dev/null
	scripts/lint $(lint_mode) build/release build/wasm $(lint_builds)

format: $(npm_packages) ## Rewrite the code in the project's style
	$(install) lint
	scripts/lint format

# One job's failure does not hide the results of the next.
bench: ## Time Supple beside each peer present and against its targets, and the cooking of MODEL if given
	$(install) build tools bench
	if command -v npm >/dev/null; then $(MAKE) editor $(npm_peers) || true; fi
	$(configure) -S . -B build -DSUPPLE_TOOLS=ON -DSUPPLE_BENCH=ON >/dev/null
	cmake --build build --target supple-bench supple-cli --parallel
	build/supple-bench --irregular-mesh build/irregular.obj
	status=0; npm=; \
	if [ -f $(npm_peers) ] && [ -f web/package/dist/index.js ]; then npm=--npm=bench/npm; fi; \
	run() { echo; build/supple-bench "$$@" || status=1; }; \
	run $$npm $(bench_scenes:%=bench/%.json) $(if $(MODEL),"$(MODEL)"); \
	run $$npm --crowd 100; \
	run $$npm --particles 1000000; \
	run --scaling bench/scaling.json; \
	run --vertices 1000000; \
	run --costs bench/costs.json; \
	run $$npm bench/curtain.json --substeps 5,6,8,11,15 --repeats 1 --plot build/time-stretch.svg; \
	if [ -f web/editor/dist/index.html ] && command -v chromium >/dev/null; then \
		echo; node bench/editor/latency.mjs || status=1; \
	fi; \
	exit $$status

wasm: ## Build the core as build/wasm/supple.wasm
	$(install) build wasm
	$(call build_preset,wasm)

web: wasm $(npm_packages) ## Build the npm package in web/package
	node web/package/tools/build.mjs build/wasm/supple.wasm

editor: web ## Build the page of `supple edit` in web/editor/dist
	node_modules/.bin/tsc -p web/editor
	node web/editor/build.mjs

web-example: command web ## Serve a three.js page that plays the examples
	node examples/web/serve.mjs $(PORT)

clean: ## Remove what was built
	rm -rf build web/editor/dist web/package/dist web/package/src/generated

help: ## List these targets
	awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

test-packages:
	$(install) build tools test node lint bench wasm
	$(MAKE) $(npm_packages)

$(npm_packages): package-lock.json
	$(install) node
	echo "Installing with npm: Biome, TypeScript, esbuild, Preact, three.js, the glTF validator, three-vrm and Playwright"
	npm ci --no-audit --no-fund

$(npm_peers): bench/npm/package-lock.json
	echo "Installing with npm: jolt-physics, three-vrm and three.quarks"
	npm ci --prefix bench/npm --no-audit --no-fund

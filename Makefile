.PHONY: build run test test-swift test-page pictures soak bench score lint deb install uninstall clean
.PHONY: check-compiler check-deb check-service check-debian13 check-arm64 check-container

PREFIX ?= /usr/local
# Options for every Swift build, and arguments for the tests:
# make test TESTS='--filter Usage', make test-page PAGE_TESTS='-k Round'
SWIFT_FLAGS ?=
TESTS ?=
PAGE_TESTS ?=

build:
	tools/setup build
	swift build --configuration release --product readout --static-swift-stdlib $(SWIFT_FLAGS)

run: build
	tools/demo .build/release/readout

# TESTS picks among the Swift tests, and so leaves the page's out.
test: test-swift $(if $(TESTS),,test-page)

test-swift:
	tools/setup build test
	swift test $(SWIFT_FLAGS) $(TESTS)

test-page:
	tools/setup build test
	swift build --product readout $(SWIFT_FLAGS)
	/usr/bin/python3 -m unittest discover --start-directory tools/browser $(PAGE_TESTS)

pictures:
	tools/setup build test pictures
	swift build --product readout $(SWIFT_FLAGS)
	tools/pictures/manual.py

soak:
	SOAK_KILLS=200 SOAK_DISK=all $(MAKE) test TESTS='--filter SoakTests --filter DiskFailureTests'

bench: build
	tools/setup test bench
	.deps/bench/bin/python tools/bench/bench.py .build/release/readout $(BENCH)

# PHOTOS names a folder of photos with a labels.csv.
score: build
	@/usr/bin/python3 tools/judge/score.py .build/release/readout "$(or $(PHOTOS),$(error Name a folder: make score PHOTOS=DIR))"

lint:
	tools/setup lint
	tools/lint

deb: build
	tools/setup package
	tools/package/build-deb

check-compiler:
	tools/roots/check-compiler

check-deb: deb
	tools/roots/check-deb

# EARLIER may name the package of an earlier release, to upgrade from.
check-service: deb
	tools/roots/check-service $(EARLIER)

check-debian13:
	tools/roots/check-debian13

check-arm64: build
	tools/roots/check-arm64

check-container:
	tools/roots/check-container

# No build here: under sudo it would leave files of root in the clone.
install:
	tools/package/install "$(PREFIX)" "$(DESTDIR)"

uninstall:
	tools/package/uninstall "$(PREFIX)"

clean:
	rm -rf .build .demo

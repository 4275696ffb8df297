.PHONY: build test lint

build:
	tools/setup build
	swift build --configuration release

test:
	tools/setup build test
	swift test

lint:
	tools/setup lint
	tools/lint

.PHONY: all test

all:
	@scripts/packages tools
	@mkdir -p build
	@[ -e build/build.ninja ] || meson setup build >build/setup.log || { cat build/setup.log; exit 1; }
	@scripts/sources tools tests >build/sources.new
	@cmp -s build/sources.new build/sources || { cp build/sources.new build/sources; touch meson.build; }
	@ninja -C build

test: all
	@scripts/packages tests
	meson test -C build --print-errorlogs
	scripts/lint

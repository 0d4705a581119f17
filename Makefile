PREFIX ?= /usr/local

.PHONY: all run test install clean

all:
	@scripts/configure
	@ninja -C build product

run: all
	build/dione run examples/courtyard

test: all
	@scripts/packages tests
	@status=0; scripts/lint || status=1; scripts/test && exit $$status

install: all
	@scripts/install "$(DESTDIR)$(PREFIX)"

clean:
	rm -rf build

PREFIX ?= /usr/local

.PHONY: all run test install uninstall deb clean

all:
	@scripts/configure
	@ninja -C build product

run: all
	build/dione run examples/rush

test: all
	@scripts/packages tests
	@if scripts/lint; then scripts/test; \
	else scripts/test; echo "error: the linters failed, above the tests" >&2; exit 1; fi

install: all
	@scripts/install "$(DESTDIR)$(PREFIX)"

uninstall:
	@scripts/install --remove "$(DESTDIR)$(PREFIX)"

deb: all
	@scripts/deb

clean:
	rm -rf build

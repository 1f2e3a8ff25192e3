# Installing and packaging. docs/guides/install.md says what goes where.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*REFEREE_VERSION "\(.*\)"/\1/p' referee/base/version.h)
SOURCES := Makefile README.md protocol.md docs engines referee scripts tests .ci .checkstyle.xml \
	.clang-format .clang-tidy .eslintrc.json .flake8 .gitignore

.PHONY: install uninstall dist deb

install: all
	scripts/package/install add '$(DESTDIR)$(PREFIX)' $(BUILD)/bin

uninstall:
	scripts/package/install remove '$(DESTDIR)$(PREFIX)'

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/referee-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--numeric-owner --exclude=__pycache__ --transform='s,^,referee-$(VERSION)/,S' $(SOURCES)
	@echo $(BUILD)/referee-$(VERSION).tar.gz

deb: all
	@scripts/packages check deb
	scripts/package/deb $(VERSION) $(BUILD)

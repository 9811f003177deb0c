.PHONY: install uninstall man deb rpm dist

# As in the Makefile, these reach the scripts exactly as typed.
$(foreach name,PREFIX DESTDIR,$(eval install uninstall: override export $(name) := $$(value $(name))))

install: ## install under PREFIX= (/usr/local); takes DESTDIR=
	@packaging/install

uninstall: ## remove the installed files; takes PREFIX= DESTDIR=
	@packaging/uninstall

man: ## write the man page, build/suritune.8
	@mkdir -p build
	@packaging/man/build >build/suritune.8
	@echo build/suritune.8

deb: ## build the Debian package into build/dist
	@packaging/deb/build

rpm: ## build the RPM package into build/dist
	@packaging/rpm/build

dist: ## build the release tarball into build/dist
	@packaging/dist

# `make check` audits this sensor. `make help` lists the rest.

.DEFAULT_GOAL := help
.PHONY: help deps dev-deps check acceptance demo test golden integration lint bench clean

VENV := .venv/bin
DEMO := examples/lab-sensor.tar.gz

# Many machines have a SITE in their environment, so only the command line's names a site file.
ifeq ($(origin SITE),command line)
unexport SITE
override export SURITUNE_SITE := $(value SITE)
endif

# These reach the scripts through the environment, exactly as typed, so that no value is run.
$(foreach name,IFACE PROFILE ONLY FROM BIOS WINDOW STRICT CONFIRM,$(eval override export $(name) := $$(value $(name))))

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

deps: ## install what a sensor needs (apt or dnf)
	@packaging/install-deps sensor

dev-deps: ## install what a developer needs (Debian)
	@packaging/install-deps developer

check: ## audit this machine; takes IFACE= PROFILE= ONLY= FROM= BIOS= WINDOW= SITE= STRICT=1
	@checks/run

acceptance: ## misconfigure, fix and restore a real capture interface; takes IFACE= CONFIRM=
	@checks/acceptance/run

demo: ## audit and plan for a recorded sensor; needs no root and no Suricata
	@scripts/suritune check --from $(DEMO) || test $$? = 1
	@echo
	@echo "That was 'suritune check'. This is 'suritune plan', for the same sensor:"
	@echo
	@scripts/suritune plan --from $(DEMO)

test: ## run the linters, build the manual and run the tests
	@tests/run

golden: ## save each command's current output as the expected output of the tests
	@rm -rf tests/golden/expected
	@SURITUNE_TEST_REFRESH=1 $(VENV)/pytest --quiet tests/golden

integration: ## test the packages, the PDF and the pages with the programs that read them
	@tests/run integration

lint: ## run only the linters
	@tests/lint

bench: ## measure the tool against its speed targets
	@status=0; for each in bench/*; do if test -x $$each -a -f $$each; then $$each || status=1; fi; done; exit $$status

clean: ## remove the build directory
	rm -rf build

include docs/docs.mk packaging/packaging.mk examples/papers.mk lab/lab.mk lab/experiments.mk

# The script and the YAML for each paper's machine. tests/plan/test_papers.py keeps them current.
.PHONY: paper-examples

PAPERS_OUTPUT := examples

# Each is planned from a private copy, as root takes no site file that others can write.
paper-examples: ## regenerate the examples from the three papers
	@set -e; copy=$$(mktemp -d); trap 'rm -r "$$copy"' EXIT; \
	plan() { (cd "$$copy" && "$(CURDIR)/scripts/suritune" plan --from machine.xml $$(cat options) --suricata-version "$$1" --format "$$2"); }; \
	for paper in leblond red-piranha septun; do for version in 7 8; do \
	  install -m 600 examples/$$paper/* "$$copy"; \
	  mkdir -p $(PAPERS_OUTPUT)/$$paper; \
	  plan $$version script >$(PAPERS_OUTPUT)/$$paper/tune-suricata$$version.sh; \
	  plan $$version yaml >$(PAPERS_OUTPUT)/$$paper/suricata$$version.yaml; \
	done; done

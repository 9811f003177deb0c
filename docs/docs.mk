.PHONY: html

html: ## build the manual into build/html
	@$(VENV)/sphinx-build --quiet --fail-on-warning --keep-going -c . -d build/doctrees docs build/html

.PHONY: html pdf

SPHINX = $(VENV)/sphinx-build --quiet --fail-on-warning --keep-going -c . -d build/doctrees

html: ## build the manual into build/html
	@$(SPHINX) docs build/html

pdf: ## build the manual into build/suritune.pdf
	@$(SPHINX) --builder latex docs build/latex
	@cd build/latex && latexmk -pdf -halt-on-error -interaction=nonstopmode -Werror suritune.tex >latexmk.log 2>&1 || \
		{ grep -A 6 '^!' suritune.log || tail -n 20 latexmk.log; exit 1; }
	@cp build/latex/suritune.pdf build/

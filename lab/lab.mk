.PHONY: lab lab-full lab-shell box record-demo

lab: ## run CI's scenarios in the virtual sensor; takes ONLY= IMAGE=
	@lab/run

lab-full: ## run every scenario on every image; takes ONLY= IMAGE=
	@lab/run --full

lab-shell: ## get a prompt in the virtual sensor; takes IMAGE=
	@lab/vm shell $${IMAGE:+"$$IMAGE"}

box: ## build the box that the Vagrantfile uses; takes IMAGE=
	@lab/box $${IMAGE:+"$$IMAGE"}

record-demo: ## record the stock lab sensor again, for `make demo` and the README
	@lab/record-demo

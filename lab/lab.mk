.PHONY: lab lab-full lab-status lab-shell box record-demo

lab: ## run CI's scenarios in the virtual sensor; takes ONLY= IMAGE=
	@lab/run

lab-full: ## run every scenario on every image, or resume; takes ONLY= IMAGE= PAGE= FRESH=1
	@lab/run --full

lab-status: ## list the runs of lab-full that have passed and that are left
	@lab/run --status

lab-shell: ## get a prompt in the virtual sensor; takes IMAGE=
	@lab/vm shell $${IMAGE:+"$$IMAGE"}

box: ## build the box that the Vagrantfile uses; takes IMAGE=
	@lab/box $${IMAGE:+"$$IMAGE"}

record-demo: ## record the stock lab sensor again, for `make demo` and the README
	@lab/record-demo

.PHONY: experiments workload tuned

MIXES ?= build/workload
$(foreach name,FEED RESULTS MIXES WORKLOAD BUDGET,$(eval override export $(name) := $$(value $(name))))

experiments: ## measure the manual's claims; takes ONLY= RESULTS= MIXES= IFACE= FEED= CONFIRM=
	@nice $(VENV)/python lab/experiment.py --only="$$ONLY" --results="$$RESULTS" --mixes="$$MIXES" \
	  --interface="$$IFACE" --feed="$$FEED" --confirm="$$CONFIRM"

workload: ## write the real workload's mixes and rules; takes WORKLOAD= MIXES=
	@$(VENV)/python lab/mixes.py --out="$$MIXES"

tuned: ## run `suritune tune` on each mix, for the headline; takes MIXES= BUDGET=
	@for mix in "$$MIXES/sfr" "$$MIXES/encrypted"; do \
	  rules=$$(jq -r .rules "$$mix.json") && \
	  scripts/suritune tune --pcap "$$mix.pcap" --config /etc/suricata/suricata.yaml --rules "$$MIXES/$$rules.rules" \
	    --save "$$mix.tuned.json" $${BUDGET:+--budget "$$BUDGET"} || exit; \
	done

title="The cloud's network quota is exceeded"
signs=(pps_allowance_exceeded)
reported_by=drops.nic-overflow
order=1310
stage=card
certainty=certain
only_on=sensor

detect() { [[ ${DRIVER[lost_card_means]-} == quota ]] && port_loses_most_in card && unmet "$share were over the cloud's quota, by ${LOSS[by]}"; }

remedy() { advise 'Move to an instance type with a higher network allowance, or mirror less to this one.'; }

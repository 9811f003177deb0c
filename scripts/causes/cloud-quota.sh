cause "The cloud's network quota is exceeded" certain sensor-only stage=card order=1310
signs=(pps_allowance_exceeded)
reported_by=drops.nic-overflow

detect() { [[ ${DRIVER[lost_card_means]-} == quota ]] && port_loses_most_in card && unmet "$share were over the cloud's quota, by ${LOSS[by]}"; }

remedy() { advise 'Move to an instance type with a higher network allowance, or mirror less to this one.'; }

cause 'The hypervisor takes the CPUs away' likely stage=capture-ring order=240
reported_by=drops.capture
explains=(overflow)
needs=(MACHINE.steal_percent)

detect() { is_stolen_from && evidence "the hypervisor withheld ${MACHINE[steal_percent]}% of the CPU time that this guest wanted"; }

remedy() { advise "Have the hypervisor's owner reserve or pin a physical CPU for each of this guest's."; }

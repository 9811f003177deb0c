"""Which keys join those that a plan sets."""

from product import shell

PINNED = r"""import apply/prepare
pack_step planned irq eth1 0 2 1 3
show() { printf '%s\n' "${@//$'\t'/ }"; }
"""


def test_a_queue_is_guarded_though_its_number_is_a_planned_cpu():
    script = """steps=("$planned") guards=() kind=irq target=eth1 pairs=(0 8 1 9 2 10 3 11)
    add_guard; show "${guards[@]}" """
    assert shell(PINNED + script) == "irq eth1 2 10 3 11"


def test_interrupts_that_are_stored_as_they_are_do_not_replace_planned_ones():
    script = """kept=("$planned") wanted=() port=eth1 touched_ports=''
    adopt irq 0 8 1 9 2 10 3 11 4 12; merge_steps kept; show "${kept[@]}" """
    assert shell(PINNED + script) == "irq eth1 0 2 1 3 2 10 3 11 4 12"

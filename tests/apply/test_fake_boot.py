"""The fake root's reboot and driver reload, which other tests rely on."""

from apply.fake_root import FULL_CONSENT, FakeRoot

GOVERNOR = "sys/devices/system/cpu/cpu3/cpufreq/scaling_governor"


def test_a_reboot_loses_what_the_kernel_held_and_draws_a_new_key(sensor_with):
    root: FakeRoot = sensor_with("i40e", small=True)
    start = root.state()
    root.card.set("-L", "combined", 2)
    root.write(root.irq_file(1), "3")
    root.write(GOVERNOR, "performance")
    root.write("proc/sys/net/ipv6/conf/eth1/disable_ipv6", 1)
    root.reboot()
    end = root.state()
    changed = {key for key in start | end if start.get(key) != end.get(key)}
    assert changed == {"eth1 key", "proc/sys/kernel/random/boot_id"}


def test_the_units_run_after_a_reload_and_a_reboot(sensor_with):
    root: FakeRoot = sensor_with("i40e", small=True)
    root.succeed("apply", "--profile", "symmetric-rss", "--persist", *FULL_CONSENT)
    tuned = root.card.configuration()
    assert root.link_event("eth1") == ""
    assert "hkey" in root.reload_driver("eth1")
    assert root.card.symmetric() and root.card.irq_cpus() == tuned["irq_cpus"]
    root.reboot()
    assert root.card.configuration() == tuned
    assert "isolcpus=domain" in root.read("proc/cmdline")


def test_an_interrupt_shows_the_cpu_that_its_driver_hints_at(sensor_with):
    root: FakeRoot = sensor_with("i40e", "igb", small=True)
    hints = [root.read(f"proc/irq/{card.irqs()[2]}/affinity_hint") for card in root.cards.values()]
    assert hints == ["04\n", "00\n"]

"""Each queue's interrupt is found, whatever its name: by the audit, by apply and by a printed fix."""

import shutil

import pytest
from cases import case
from model.sensor import Sensor
from product import PROJECT, as_json, facts, run, shell, worst

PARTS = sorted((PROJECT / "scripts/reports/plan").glob("script-*parts.sh"))

OLD_GVE = "eth%d-ntfy-block.{queue}"
CARDS = {
    "descending": ("mlx5_core", {}),
    "no number left": ("bnxt_en", {"name": "enp59s0f0np0", "irq_name_most": 17}),
    "one digit left": ("bnxt_en", {"name": "ens10f0np0", "irq_name_most": 17}),
    "one letter left": ("bnxt_en", {"name": "enP10p152s0f0n0", "irq_name_most": 17}),
    "blocks": ("gve", {}),
    "blocks of an older kernel": ("gve", {"irq_pattern": OLD_GVE}),
    "virtual function": ("iavf", {}),
}
each_card = pytest.mark.parametrize("card", CARDS)


def sensor_with(card, queues=12):
    """Its interrupts' numbers fall as its queues' rise, and a second card like it has lower ones."""
    driver, changes = CARDS[card]
    sensor = Sensor.tuned()
    port = sensor.port.use_driver(driver)
    port.queues, port.irq_cpus, port.irqs_descend = queues, [], True
    vars(port).update(changes)
    sensor.network.add_port(port.name[:-1] + "9", ifindex=2)
    return sensor, sensor.network.ports[0]


def live_root(sensor, port, folder):
    root = sensor.write(folder)
    device = next(root.glob(f"sys/devices/*/*/{port.pci}"))
    (root / "drivers" / port.driver).mkdir(parents=True)
    (device / "driver").symlink_to(root / "drivers" / port.driver)
    (device / "net" / port.name / "device").symlink_to("../..")
    shutil.rmtree(root / "sys/bus/pci/devices", ignore_errors=True)
    (root / "sys/bus/pci/devices").mkdir(parents=True)
    (root / "sys/bus/pci/devices" / port.pci).symlink_to(device)
    for irq, interrupt in sensor.network.interrupts().items():
        (root / f"proc/irq/{irq}" / interrupt.name).mkdir()
    return root


def run_in(root, commands):
    done = run("bash", "-ec", commands.replace("/proc/", f"{root}/proc/").replace("/sys/", f"{root}/sys/"))
    assert (done.returncode, done.stderr) == (0, "")


def cpus_of(root, irqs):
    return [(root / f"proc/irq/{irq}/smp_affinity_list").read_text().strip() for irq in irqs]


@each_card
def test_the_audit_finds_them_in_the_order_of_the_queues(tmp_path, card, awk):
    sensor, port = sensor_with(card)
    found = facts(sensor.write(tmp_path), "machine", "topology", "ports", env=awk)
    for each in sensor.network.ports:
        assert found[f"PORT/{each.name}"]["irq_numbers"].split() == list(map(str, each.irqs))
    assert len(port.irqs) == 12


@each_card
def test_apply_finds_the_same(tmp_path, card):
    sensor, port = sensor_with(card)
    root = live_root(sensor, port, tmp_path)
    script = """import settings/shared/settings settings/irq
    NET=$1/sys/class/net ROOT=$1; find_queue_irqs "$2"; echo "${QUEUE_IRQS[@]}" """
    assert shell(script, root, port.name).split()[:12] == list(map(str, port.irqs))


@each_card
def test_a_printed_fix_pins_them_after_a_change_of_queues(tmp_path, card):
    sensor, port = sensor_with(card, queues=4)
    script = """import facts/store settings/shared/settings settings/irq
    SNAPSHOT=$1; declare -A PORT_PCI PORT_NODE; read_facts ports; shell_lines=
    irq_describe "$2" 0 8 1 9 10 7; echo "$shell_lines" """
    commands = shell(script, sensor.write(tmp_path), port.name)
    sensor, port = sensor_with(card)
    root = live_root(sensor, port, tmp_path)
    run_in(root, commands)
    assert cpus_of(root, port.irqs) == ["8", "9", *["0-23"] * 8, "7", "0-23"]
    assert set(cpus_of(root, sensor.network.ports[1].vectors)) == {"0-23"}


@each_card
def test_a_plans_script_pins_them_after_a_change_of_queues(tmp_path, card):
    sensor, port = sensor_with(card, queues=4)
    names = facts(sensor.write(tmp_path), "machine", "topology", "ports")[f"PORT/{port.name}"]["irq_glob"]
    sensor, port = sensor_with(card)
    root = live_root(sensor, port, tmp_path)
    parts = "".join(file.read_text() for file in PARTS)
    # Saving the old values has tests of its own.
    parts += f'\nSAVED={tmp_path}/saved\nchange() {{ "${{@:4}}"; }}'
    run_in(root, f"shopt -s extglob\n{parts}\nlabel=; pin_queues {port.name} '{names}' 0:8 1:9 10:7")
    assert cpus_of(root, port.irqs) == ["8", "9", *["0-23"] * 8, "7", "0-23"]
    assert set(cpus_of(root, sensor.network.ports[1].vectors)) == {"0-23"}


@each_card
def test_the_example_finds_the_same(tmp_path, card):
    sensor, port = sensor_with(card)
    root = live_root(sensor, port, tmp_path)
    text = (PROJECT / "examples/pin-interrupts.sh").read_text()
    pinning = text[text.index("# Each driver names") :]
    setup = "set -uo pipefail; port=/sys/class/net/$IFACE queues=({0..11}) cpus=({0..11})"
    run_in(root, f"IFACE={port.name}; {setup}\nsave() {{ :; }}\n{pinning}")
    assert cpus_of(root, port.irqs) == list(map(str, [*range(1, 12), 0]))


def test_a_name_that_two_cards_share_is_not_guessed(tmp_path):
    sensor, _ = sensor_with("blocks of an older kernel")
    snapshot = sensor.write(tmp_path)
    for folder in list(snapshot.glob("sys/devices/*/*/*/msi_irqs")):
        shutil.rmtree(folder)
    table = snapshot / "proc/interrupts"
    table.write_text(table.read_text().replace("IR-PCI-MSIX-0000:98:00.", "ITS-MSI "))
    result = worst(as_json("check", "--from", snapshot, "--only", "nic.irq-affinity"), "nic.irq-affinity")
    assert result["verdict"] == "unknown"
    assert "lists no RX IRQ" in result["found"]


def test_the_devices_own_list_tells_two_cards_apart(tmp_path):
    sensor, port = sensor_with("blocks of an older kernel")
    snapshot = sensor.write(tmp_path)
    table = snapshot / "proc/interrupts"
    table.write_text(table.read_text().replace("IR-PCI-MSIX-0000:98:00.", "ITS-MSI "))
    found = facts(snapshot, "machine", "topology", "ports")
    assert found["PORT/eth1"]["irq_numbers"].split() == list(map(str, port.irqs))


@case("nic.irq-affinity", "pass")
def test_interrupts_that_were_allocated_out_of_order(sensor):
    sensor.port.use_driver("mlx5_core").irqs_descend = True


@case("nic.irq-affinity", "fail", found="not pinned", fix="/proc/irq/316/")
def test_blocks_left_to_the_system(sensor):
    sensor.port.use_driver("gve").irq_cpus = []


@case("nic.irq-affinity", "pass")
def test_queues_beyond_a_narrowed_table_need_no_pinning(sensor):
    sensor.port.queues, sensor.port.table = 24, list(range(10))


@case("nic.irq-affinity", "fail", found="queues 0-9, the interrupt is not pinned", fix="i40e-eth1-TxRx-9/")
def test_only_the_queues_of_a_narrowed_table_are_pinned(sensor):
    sensor.port.queues, sensor.port.table, sensor.port.irq_cpus = 24, list(range(10)), []


def test_a_queue_without_an_interrupt_is_no_pass(tmp_path):
    snapshot = Sensor.tuned().write(tmp_path)
    table = snapshot / "proc/interrupts"
    table.write_text(table.read_text().replace("i40e-eth1-TxRx-6", "other"))
    result = worst(as_json("check", "--from", snapshot, "--only", "nic.irq-affinity"), "nic.irq-affinity")
    assert result["verdict"] == "unknown"
    assert "queues 6-9, no interrupt was found" in result["found"]


def test_nothing_asks_to_pin_interrupts_that_are_not_listed(tmp_path):
    sensor = Sensor.tuned()
    sensor.port.use_driver("hv_netvsc")
    snapshot = sensor.write(tmp_path)
    audit = as_json("check", "--from", snapshot, "--only", "nic.irq-affinity")
    assert worst(audit, "nic.irq-affinity")["verdict"] == "n/a"
    plan = as_json("plan", "--from", snapshot, "--profile", "single-queue")
    assert "nic.irq-affinity" not in {each["id"] for each in plan["steps"] + plan["operator"]}

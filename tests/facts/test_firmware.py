"""The recorded DIMMs, PCIe links and BIOS settings of real servers."""

import json
import shutil

import pytest
from model.files import Tree
from product import RECORDED, as_json, assert_refused, facts, needs_recorded, shell, suritune, worst

FIRMWARE = RECORDED / "firmware"


def snapshot_of(folder, command, name):
    (folder / "commands").mkdir()
    shutil.copy(FIRMWARE / name, folder / "commands" / command)
    return folder


DELL = "A1, A2, A3, A4, B1, B2, B3, B4"
HPE = "PROC 1 DIMM 8, PROC 1 DIMM 10, PROC 2 DIMM 8, PROC 2 DIMM 10"
LENOVO = ", ".join(f"DIMM {slot}" for slot in (3, 1, 7, 14, 16, 10, 19, 17, 23, 30, 32, 26))
SUPERMICRO = "P1_DIMMA1, P1_DIMMB1, P1_DIMMC1, P2_DIMME1, P2_DIMMF1, P2_DIMMG1"
# CPU, sockets, DIMMs, slots, GB of each, rated and configured speeds, locators, channels filled and present.
DIMMS = {
    "dell-r750": ("Gold 6338", 2, 8, 32, 64, 3200, 3200, DELL, 4, 8),
    "dell-r730": ("E5-2673 v4", 2, 8, 24, 32, 2400, 2400, DELL, 4, 4),
    "dell-r6515": ("EPYC 7302P", 1, 2, 16, 32, 3200, 3200, "A1, A2", 2, 8),
    "hpe-dl380-gen10": ("Gold 5122", 2, 4, 24, 32, 2400, 2400, HPE, 2, 6),
    "lenovo-sr650v2": ("Silver 4310", 2, 12, 32, 32, 3200, 2666, LENOVO, 6, 8),
    "supermicro-x10dri": ("E5-2667 v3", 2, 6, 16, 32, 2133, 2133, SUPERMICRO, 3, 4),
}


@needs_recorded
@pytest.mark.parametrize("server", DIMMS)
def test_dimms(tmp_path, awk, server):
    _, sockets, count, slots, size, rated, speed, locators, filled, channels = DIMMS[server]
    snapshot = snapshot_of(tmp_path, "dmidecode", f"dmidecode.{server}.txt")
    seen = facts(snapshot, "machine", "topology", "firmware", env=awk)
    machine = seen["MACHINE"]
    assert sum(int(seen[f"DIMMS/{socket}"]["slots"]) for socket in machine["dimms_groups"].split()) == slots
    assert (machine["dimms"], machine["dimms_locators"]) == (str(count), locators)
    numbers = [int(machine[f"dimms_{key}"]) for key in ("sockets", "sizes", "rated", "speed")]
    assert numbers == [sockets, size << 10, rated, speed]

    only = "hardware.memory-channels,hardware.memory-speed"
    audit = as_json("check", "--from", snapshot, "--only", only, env=awk)
    result = worst(audit, "hardware.memory-channels")
    verdict, words = ("pass", "all") if filled == channels else ("warn", f"{filled} of its")
    assert (result["verdict"], result["found"].count(f"on {words} {channels} channels")) == (verdict, sockets)
    # The Silver 4310 stops at 2666 MT/s.
    assert worst(audit, "hardware.memory-speed")["verdict"] == ("pass" if rated == speed else "n/a")


@needs_recorded
def test_a_list_of_dimms_that_is_cut_off_is_unknown(tmp_path):
    text = (FIRMWARE / "dmidecode.dell-r730.txt").read_text()
    Tree(tmp_path).write("commands/dmidecode", text[: text.index("Locator: B1")])
    audit = as_json("check", "--from", tmp_path, "--only", "hardware.memory-channels")
    assert worst(audit, "hardware.memory-channels")["verdict"] == "unknown"


# Trained speed and width, the card's own, node and ASPM.
LINKS = {
    "connectx3pro": {"03:00.0": "8000 8 8000 8 - off"},
    "intel-82576": {"01:00.0": "2500 4 2500 4 - L1"},
    "connectx6-connectx7-bcm5720": {f"01:00.{function}": "5000 1 5000 2 0 off" for function in "01"}
    | {f"1b:00.{function}": "16000 16 16000 16 0 off" for function in "01"}
    | {f"9d:00.{function}": "16000 16 16000 16 1 off" for function in "01"}
    | {f"{bus}:00.0": "32000 16 32000 16 0 off" for bus in ("1a", "3c", "4d", "5e")}
    | {f"{bus}:00.0": "32000 16 32000 16 1 off" for bus in ("9c", "bc", "cc", "dc")},
}
READ_LINKS = r"""
import facts/store; make_work_folder; SNAPSHOT=$1
for address in "${@:2}"; do
  PCI_FOLDERS=0000:$address$'\t'none parse_with facts/pci
  use CARD "0000:${address%.*}"
  echo "${CARD[link_speed]} ${CARD[link_width]} ${CARD[able_speed]} ${CARD[able_width]}" \
    "${CARD[numa_node]--} ${CARD[aspm]}"
  for key in "${!CARD[@]}"; do unset "CARD[$key]"; done
done
"""


@needs_recorded
@pytest.mark.parametrize("cards", LINKS)
def test_links(tmp_path, awk, cards):
    snapshot = snapshot_of(tmp_path, "lspci", f"lspci-vv.{cards}.txt")
    assert shell(READ_LINKS, snapshot, *LINKS[cards], env=awk).splitlines() == list(LINKS[cards].values())


# The vendor, the number of attributes, and each setting's state with the attribute that decides it.
SETTINGS = {
    "dell-r750": """Dell 455 smt:good:LogicalProc=Enabled interleaving:good:NodeInterleave=Disabled
        aspm:good:PcieAspmL1=Disabled cstates:bad:ProcCStates=Disabled turbo:good:ProcTurboMode=Enabled
        preset:bad:SysProfile=PerfOptimized linkpower:good:CpuInterconnectBusLinkPower=Disabled""",
    "dell-r6515": """Dell 195 smt:good:LogicalProc=Enabled interleaving:good:NumaNodesPerSocket=1
        aspm:bad:PcieAspmL1=Enabled cstates:good:ProcCStates=Enabled turbo:good:ProcTurboMode=Enabled
        preset:bad:SysProfile=PerfPerWattOptimizedOs""",
    "hpe-dl385-gen10plus-v2": """HPE 277 cstates:good:MinProcIdlePower=C6 smt:good:ProcSMT=Enabled
        interleaving:good:NumaMemoryDomainsPerSocket=Auto
        preset:bad:WorkloadProfile=GeneralPowerEfficientCompute""",
    "lenovo-sr670v2": """Lenovo 348 interleaving:good:Memory_SocketInterleave=NUMA
        aspm:good:Power_ASPM=Disabled
        preset:bad:OperatingModes_ChooseOperatingMode=Efficiency_FavorPerformance
        cstates:bad:Processors_CStates=Autonomous smt:good:Processors_HyperThreading=Enabled
        turbo:good:Processors_TurboMode=Enabled""",
    "supermicro-sys-821ge": """Supermicro 379 cstates:good:CPUC6Report_3D22=Auto
        smt:good:Hyper_Threading_ALL__F27F=Enable interleaving:good:NUMA_003B=Enabled
        aspm:good:PCIeASPMSupport_Global__00A6=Disable turbo:good:TurboMode_3D06=Enable""",
}
READ_BIOS = r"""
import facts/store facts/machine facts/firmware; make_work_folder; SNAPSHOT=$WORK; OPTION[bios]=$1
read_bios
printf 'attributes\t%s\n' "$(wc -l <"$REDFISH_ATTRIBUTES")"
for key in "${!BIOS[@]}"; do printf '%s\t%s\n' "$key" "${BIOS[$key]}"; done
"""


def bios_facts(path, **options):
    return dict(line.split("\t") for line in shell(READ_BIOS, path, **options).splitlines())


@needs_recorded
@pytest.mark.parametrize("server", SETTINGS)
def test_redfish(awk, server):
    vendor, count, *settings = SETTINGS[server].split()
    bios = bios_facts(FIRMWARE / f"redfish-bios.{server}.json", env=awk)
    assert (bios["vendor"], bios["attributes"]) == (vendor, count)
    for name, state, shown in (setting.split(":") for setting in settings):
        assert (bios[name], bios[f"{name}_shown"]) == (state, shown)


SECRETS = {"SHA256SetupPassword": "SECRET1", "SystemServiceTag": "SECRET2", "AssetTag": "Тест SECRET3"}
DOCUMENT = json.dumps({"Attributes": SECRETS | {"NodeInterleave": "Enabled"}}, indent=2, ensure_ascii=False)
ONE_LINE = json.dumps(json.loads(DOCUMENT))
SAVED = {
    "bom and crlf": DOCUMENT.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": DOCUMENT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": ONE_LINE.encode("utf-16-le"),
    "headers": f'HTTP/1.1 200 OK\r\nETag: "1"\r\n\r\n{ONE_LINE}'.encode(),
    "prompts": f"$ curl -u root:SECRET4 https://${{BMC}}/Bios\n{ONE_LINE}me@host:~$ ".encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_document_as_people_save_it(tmp_path, awk, form):
    (tmp_path / "bios.json").write_bytes(SAVED[form])
    bios = bios_facts(tmp_path / "bios.json", env=awk)
    assert (bios["attributes"], bios["interleaving_shown"]) == ("4", "NodeInterleave=Enabled")
    assert "SECRET" not in str(bios)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "no such file"),
        ("", "empty"),
        (DOCUMENT[:60], "truncated"),
        (DOCUMENT[:-2], "truncated"),
        (DOCUMENT.replace(",", "", 1), "damaged"),
        ("<html>SECRET</html>", "not JSON"),
        ('{"error": {"message": "SECRET"}}', "no Attributes"),
        ('{"Attributes": {}}', "no Attributes"),
        pytest.param(" " * (5 << 20), "over 4 MiB", id="huge"),
    ],
)
def test_a_bad_document_is_refused_before_the_snapshot_is_read(tmp_path, text, cause):
    if text is not None:
        (tmp_path / "bios.json").write_text(text)
    done = suritune("check", "--from", tmp_path / "absent", "--bios", tmp_path / "bios.json")
    assert_refused(done, cause)
    assert "SECRET" not in done.stderr

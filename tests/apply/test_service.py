"""Which manager restarts a Suricata. The managers are stand-ins here; the lab has a real systemd."""

import pytest
from product import shell

CONTAINER = "ab" * 32

_DESCRIBE = r"""
import apply/service
pid=7 groups=$1 answer=$2 how=() trouble=''
systemctl() { [[ $1 == show ]] && printf '%b\n' "$answer" || [[ ${*: -1} == shipper.service ]]; }
timeout() { echo "$answer"; }
if [[ $1 == docker ]]; then describe_container docker "$3"; else describe_unit || trouble='by hand'; fi
echo "${how[*]:-$trouble}"
"""


@pytest.mark.parametrize(
    ("group", "answer", "expected"),
    [
        ("0::/system.slice/suricata.service", "MainPID=7", "unit suricata.service"),
        ("0::/system.slice/system-ids.slice/ids@a.service", "MainPID=7", "unit ids@a.service"),
        ("1:name=systemd:/system.slice/suricata.service\n0::/", "MainPID=6", "unit suricata.service"),
        (
            "0::/system.slice/suricata.service",
            r"MainPID=7\nRequiredBy=idle.service shipper.service",
            "unit suricata.service with shipper.service",
        ),
        ("0::/system.slice/ssh.service", "MainPID=6", "by hand"),
        ("0::/user.slice/user-0.slice/session-1.scope", "MainPID=7", "by hand"),
        (
            "0::/system.slice/run-1.service",
            r"MainPID=7\nTransient=yes",
            "systemd removes the transient unit run-1.service when it stops",
        ),
        ("docker", "7 false <no value>", f"docker {CONTAINER}"),
        ("docker", "7 true", "its container is removed when it stops"),
        ("docker", "8 false", "docker does not know its container"),
    ],
)
def test_the_manager_is_told_or_refused(tmp_path, group, answer, expected):
    for folder in ("run/systemd/system", "proc/7/root", "proc/8/root"):
        (tmp_path / folder).mkdir(parents=True)
    assert shell(_DESCRIBE, group, answer, CONTAINER, env={"SURITUNE_ROOT": str(tmp_path)}) == expected


@pytest.mark.parametrize(("received", "expected"), [(0, "goes on"), (1, "goes on"), (400, "waits")])
def test_only_a_port_that_had_a_feed_is_awaited(received, expected):
    """In the lab, an idle port's own router solicitations made apply wait in vain, and undo a good run."""
    script = """import apply/service
    set_fact SURICATA suricata captures eth1
    for pair in 'interface eth1' 'ports eth1' 'traffic_pps 1'; do set_fact CAPTURE eth1 $pair; done
    set_fact PORT eth1 traffic_packets "$1"
    SERVICE_OF[suricata]=
    unpack_service() { echo waits && exit; }
    await_packets suricata && echo 'goes on'"""
    assert shell(script, received) == expected


_FIND = """import apply/service
pack_step line by-hand /usr/bin/suricata folder "$1" network 5 uid 0 argument --af-packet
unpack_service "$line"
find_service
echo found "${pids[@]}"
"""


@pytest.mark.parametrize("gone", [None, "cmdline", "status", "ns/net", "root", "cwd"])
def test_a_suricata_that_ends_while_it_is_read_is_not_found(tmp_path, gone):
    process = tmp_path / "proc/7"
    (process / "ns").mkdir(parents=True)
    (process / "comm").write_text("Suricata-Main\n")
    (process / "cmdline").write_text("suricata\0--af-packet\0")
    (process / "status").write_text("PPid:\t1\nUid:\t0\t0\nGid:\t0\t0\nCapPrm:\t0\n")
    for link, target in {"ns/net": "net:[5]", "root": "/", "cwd": tmp_path}.items():
        (process / link).symlink_to(target)
    if gone:
        (process / gone).unlink()
    assert shell(_FIND, tmp_path, env={"SURITUNE_ROOT": str(tmp_path)}) == ("found" if gone else "found 7")

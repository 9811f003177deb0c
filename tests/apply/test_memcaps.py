"""Raised memcaps need no restart while Suricata's socket answers."""

import pytest
from apply import fake_suricata
from apply.fake_root import FakeRoot

MIB = 1 << 20
STOCK = {"flow": 128 * MIB, "stream": 64 * MIB, "stream-reassembly": 256 * MIB, "defrag": 32 * MIB}
QUICK = ("--window", "1")
RAISE = ("apply", "--only", "suricata.memcaps", "--flows", "200000", *QUICK, "--yes")


@pytest.fixture(scope="module")
def untuned(tmp_path_factory, scripts):
    root = FakeRoot.stock(tmp_path_factory.mktemp("untuned"), scripts, {"eth1": "i40e"}, small=True)
    root.configure({"unix-command.enabled": "yes", "unix-command.filename": "/run/socket"})
    return root


@pytest.fixture
def root(untuned, tmp_path):
    return untuned.copy(tmp_path / "root")


def test_without_a_socket_a_raise_asks_for_a_restart(root):
    done = root.suritune(*RAISE)
    assert "cannot be raised without a restart, because its unix socket is disabled" in done.stdout
    assert (done.returncode, "--allow restart" in done.stderr) == (2, True)


def test_revert_names_a_memcap_that_is_in_use_and_lowers_it_later(root):
    memcaps, in_use, pid = dict(STOCK), {}, root.suricata["pid"]
    with fake_suricata.answering(root.path / "run/socket", memcaps, in_use):
        assert "restart" not in root.succeed(*RAISE)
        raised = memcaps["stream"]
        assert raised > STOCK["stream"]
        assert "Nothing to change." in root.succeed(*RAISE)

        in_use["stream"] = 100 * MIB
        done = root.suritune("revert")
        assert done.returncode == 1
        assert "could not lower stream.memcap" in done.stderr and "memory in use: 100mb" in done.stderr
        assert memcaps == STOCK | {"stream": raised}
        assert not (root.path / "etc/suricata/suritune.yaml").exists()

        in_use.clear()
        root.succeed("revert")
    assert (memcaps, root.suricata["pid"]) == (STOCK, pid)

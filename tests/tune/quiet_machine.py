"""For `tune`, a machine on which no other test's Suricata runs."""

import shutil

import pytest
from product import PROJECT

SURICATAS = {"7": shutil.which("suricata"), "8": PROJECT / ".venv/suricata8/suricata"}

needs_suricata = pytest.mark.skipif(not SURICATAS["7"], reason="Suricata is not installed")


def quiet_machine(folder, available_mib=16000):
    """The environment for a run. Its private folder is made in `folder`/tmp."""
    (folder / "root/proc").mkdir(parents=True)
    (folder / "root/proc/self").symlink_to("/proc/self")
    (folder / "root/proc/meminfo").write_text(
        f"MemTotal: {16 << 20} kB\nMemAvailable: {available_mib << 10} kB\n"
    )
    (folder / "tmp").mkdir()
    return {"SURITUNE_ROOT": str(folder / "root"), "TMPDIR": str(folder / "tmp")}

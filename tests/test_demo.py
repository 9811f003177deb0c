"""`make demo`, and the README that opens with it."""

import os
import shutil
import tempfile
from pathlib import Path

from product import PROJECT, run, suritune


def test_the_readme_opens_with_the_demo_which_needs_no_root():
    with tempfile.TemporaryDirectory() as folder:
        # Another user may not be able to reach the checkout itself.
        Path(folder).chmod(0o755)
        for part in ("scripts", "examples"):
            shutil.copytree(PROJECT / part, Path(folder, part))
        nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
        shutil.copy(PROJECT / "Makefile", folder)
        for included in PROJECT.glob("*/*.mk"):
            Path(folder, included.parent.name).mkdir(exist_ok=True)
            shutil.copy(included, Path(folder, included.parent.name))
        done = run(*nobody, "make", "-s", "demo", cwd=folder, env={"TMPDIR": "/tmp"})
    assert (done.returncode, done.stderr) == (0, "")
    shown = (PROJECT / "README.md").read_text().split("```text\n")[1].split("```")[0]
    assert "FAIL" in shown
    assert done.stdout.startswith(shown)
    assert "steps, in order" in done.stdout


def test_the_readme_shows_the_example_paste_and_its_answer():
    blocks = [part.split("```")[0] for part in (PROJECT / "README.md").read_text().split("```text\n")]
    answer = blocks[blocks.index((PROJECT / "examples/paste.txt").read_text()) + 1]
    done = suritune("diagnose", "examples/paste.txt", cwd=PROJECT)
    assert (done.returncode, done.stdout) == (1, answer)

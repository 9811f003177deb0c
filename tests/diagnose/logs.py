"""Tries the causes of not starting on logs, without the rest of `diagnose`, which takes far longer."""

import tempfile
from collections import namedtuple
from pathlib import Path

from product import shell

Found = namedtuple("Found", "cause verdict certainty evidence fix")

SCRIPT = r"""import facts/store facts/machine causes/shared/run
make_work_folder
for SNAPSHOT; do (
  read_facts log
  level=required id=causes.machine subject=machine DIAGNOSING=yes
  start_verdict
  try_start() { [[ $question != start ]] || try_cause; }
  for name in ${CAUSES_OF[$id]}; do with_cause "$name" try_start; done
  echo end
) done"""


def start_causes(*logs, **options):
    """For each log, what is found in it. A log is a text, or a list of texts from several sources."""
    with tempfile.TemporaryDirectory() as top:
        folders = [Path(top, str(number)) for number in range(len(logs))]
        for folder, log in zip(folders, logs, strict=True):
            (folder / "commands/log").mkdir(parents=True)
            for number, text in enumerate([log] if isinstance(log, str) else log):
                (folder / f"commands/log/{number}").write_text(text + "\n")
        printed = shell(SCRIPT, *folders, **options)
    found = [[]]
    for kind, *fields in (line.split("\x1f") for line in printed.split("\n")):
        if kind == "cause":
            found[-1].append(Found(fields[0], fields[3], fields[6], fields[4], " ".join(fields[9:])))
        elif kind == "end":
            found.append([])
    return found[:-1]

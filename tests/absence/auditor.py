"""Many audits of one snapshot, each with an input taken away.

Most of an audit's time goes into reading facts. So one bash reads them stage by stage, and forks just before
the first stage that opens the file in question. Damage that leaves the same facts as before is judged once.
"""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from product import PROJECT

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}


@cache
def drops_renderer():
    """jq takes longer to compile the report than a whole audit takes, so one jq renders them all."""
    scripts = PROJECT / "scripts"
    terminal = ["--argjson", "colour", "false", "--argjson", "width", "100"]
    command = ["jq", "-c", "--unbuffered", "-L", scripts, *terminal, "-f", scripts / "diagnose/drops.jq"]
    return subprocess.Popen(command, **PIPES)


class Auditor:
    def __init__(self, snapshot, arguments):
        self.snapshot = snapshot
        # mawk starts several times as fast as gawk.
        tools = snapshot.parent / "tools"
        if not tools.exists():
            tools.mkdir()
            (tools / "awk").symlink_to(shutil.which("mawk"))
        self.bash = subprocess.Popen(
            ["bash", Path(__file__).with_suffix(".bash"), "--from", snapshot, *arguments],
            env=os.environ | {"PROJECT": str(PROJECT), "PATH": f"{tools}:{os.environ['PATH']}"},
            **PIPES,
        )
        assert self._answer() == []
        self.stages = self._ask('echo "${FACT_STAGES[@]#*/}"')[0].split()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.bash.communicate()

    def _answer(self):
        lines = []
        while (line := self.bash.stdout.readline()) != ".\n":
            assert line, lines
            lines.append(line.removesuffix("\n"))
        return lines

    def _ask(self, request):
        print(request, file=self.bash.stdin, flush=True)
        return self._answer()

    def _do(self, request):
        complaints = self._ask(request)
        assert not complaints, (request, complaints)

    @contextmanager
    def _fork(self):
        self._do("(serve)")
        yield
        self._do("exit")

    def _finish(self, stages):
        self._do(f"finish_facts {' '.join(stages)}")

    def verdicts(self, identifiers):
        """(verdict, found) by id and subject."""
        records = [line.split("\x1f") for line in self._ask(f"verdicts {' '.join(identifiers)}")]
        assert all(record[0] == "result" for record in records), [r for r in records if r[0] != "result"]
        return {(record[1], record[2]): (record[3], record[4]) for record in records}

    def drops(self):
        """The JSON document of `suritune drops`."""
        jq = drops_renderer()
        print(json.dumps("\n".join([*self._ask("drops"), ""])), file=jq.stdin, flush=True)
        answer = jq.stdout.readline()
        assert answer.startswith("{"), answer
        return json.loads(answer)

    def whole(self, question):
        """The answer for the whole snapshot. Notes which stages open each file, by its time of access."""
        files = [path for path in self.snapshot.rglob("*") if path.is_file() and not path.is_symlink()]
        self.readers = {file: [] for file in files}
        with self._fork():
            opened = files
            for number, stage in enumerate(self.stages):
                for file in opened:
                    os.utime(file, (0, 1))
                self._do(f"derive_facts {stage}")
                opened = [file for file in files if file.stat().st_atime]
                for file in opened:
                    self.readers[file].append(number)
            self._finish([])
            return question(self)

    def _span(self, loss):
        """The first and last stage that read the input; all, where none was seen to."""
        stages = [self.readers.get(self.snapshot / path) for path in loss.files]
        stages = [number for numbers in stages if numbers for number in numbers]
        return (min(stages), max(stages)) if stages else (0, len(self.stages) - 1)

    def _facts(self):
        return tuple(line for line in self._ask("declare -A") if not line.startswith("declare -A BASH_"))

    def without_each(self, losses, question, is_wanted):
        """Yields each loss that is wanted when its turn comes, with its answer. Call `whole` first."""
        spans = {loss: self._span(loss) for loss in losses}
        answers = {}
        for number, stage in enumerate(self.stages):
            for loss in (loss for loss in losses if spans[loss][0] == number and is_wanted(loss)):
                end = spans[loss][1] + 1
                with loss.taken_from(self.snapshot), self._fork():
                    self._do(f"derive_facts {' '.join(self.stages[number:end])}")
                    state = end, self._facts()
                    if state not in answers:
                        self._finish(self.stages[end:])
                        answers[state] = question(self)
                yield loss, answers[state]
            self._do(f"derive_facts {stage}")

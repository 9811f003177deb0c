"""Each folder of scripts/ uses only the folders that its row names."""

import json
import re
from collections import defaultdict
from functools import cache

import pytest
from product import PROJECT, run

SCRIPTS = PROJECT / "scripts"
CHAPTERS = ["hardware", "bios", "nic", "isolation", "suricata", "afxdp", "dpdk", "drops"]

# Any folder may also use itself, data/ and core/.
MAY_USE = {
    "data": [],
    "core": [],
    "parse": [],
    "collect": ["parse"],
    "facts": ["parse"],
    "model": ["facts"],
    "settings": ["parse", "facts"],
    "advice": ["facts", "model", "settings"],
    "causes": ["facts", "model", "advice"],
    **{chapter: ["facts", "model", "advice", "causes"] for chapter in CHAPTERS},
}
MAY_USE["audit"] = [*MAY_USE]
MAY_USE["diagnose"] = [*MAY_USE]
MAY_USE["plan"] = [*MAY_USE["audit"], "audit"]
MAY_USE["apply"] = [*MAY_USE["plan"], "plan"]
MAY_USE["reports"] = [*MAY_USE["diagnose"], "diagnose", "plan"]
MAY_USE["trace"] = ["collect"]
MAY_USE["tune"] = ["parse", "collect"]
MAY_USE["commands"] = [*MAY_USE]
MAY_USE["suritune"] = [*MAY_USE]

# Those of a kind define the same functions, and are never loaded together.
PLUG_IN = re.compile(rf"({'|'.join(CHAPTERS)}|commands|causes|\w+/methods)/[^/]+")
# The files that are loaded by a name in a variable: their pattern, who loads them, and what they are given.
RUNNERS = [
    (rf"({'|'.join(CHAPTERS)})/.*", "audit/judge.sh", "advice/verdict.sh", "advice/traits.sh"),
    (r"causes/.*", "causes/shared/run.sh", "causes/shared/run.sh"),
    (r"settings/[^/]+", "settings/shared/settings.sh", "settings/shared/settings.sh"),
    (r"facts/(?!store|view|yaml-keys)[^/]+", "facts/store.sh", "facts/store.sh"),
    (r"collect/(machine|ports|suricata|system|firmware|counters|log|methods/.*)\.sh", "collect/collect.sh"),
    (r"collect/pasted/.*", "collect/texts.sh"),
    (r"model/methods/[^/]+", "model/memory/sizing.sh"),
]
# A runner calls these, and each plug-in defines them.
CALLED_BACK = {"main", "judge", "fix", "detect", "remedy"}
# The text of the scripts that `plan` prints. Its functions are theirs.
PRINTED = re.compile(r"reports/plan/script-.*parts\.sh")
LOADS = {"import": ".sh", "render": ".jq", "parse_with": ".awk"}
PATH = re.compile(r'(?:\$SCRIPTS"?|ENVIRON\["SCRIPTS"\] ")/([\w{][\w/.{},-]*)(.?)')


def expand_braces(word):
    if not (found := re.search(r"\{([^{}]*)\}", word)):
        return [word]
    words = (word[: found.start()] + part + word[found.end() :] for part in found[1].split(","))
    return [each for word in words for each in expand_braces(word)]


@cache
def texts():
    """By its path from scripts/, each file there, and those outside that load them."""
    paths = [*SCRIPTS.rglob("*"), *(PROJECT / "checks").rglob("*"), PROJECT / "packaging/lifecycle"]
    return {
        str(path).replace(f"{SCRIPTS}/", "").replace(str(PROJECT), ".."): path.read_text()
        for path in sorted(paths)
        if path.is_file() and path.suffix != ".bats"
    }


def literal(word):
    """A word of shfmt's syntax tree, with `*` for each part that the shell expands."""
    parts = [inner for part in word["Parts"] for inner in part.get("Parts", [part])]
    return "".join(part.get("Value", "*") for part in parts)


@cache
def shell_code():
    """The files that define each function, and each call as its file and words. One shfmt parses all."""
    script, files, homes, calls = "", [], defaultdict(set), []
    for file, text in texts().items():
        if (file.endswith(".sh") or re.match(r"#!.*bash", text)) and not PRINTED.fullmatch(file):
            script += text
            files += [file] * text.count("\n")

    def note(node):
        if node.get("Type") == "FuncDecl":
            homes[node["Name"]["Value"]].add(files[node["Pos"]["Line"] - 1])
        elif node.get("Type") == "CallExpr" and node.get("Args"):
            calls.append((files[node["Pos"]["Line"] - 1], [literal(word) for word in node["Args"]]))
        return node

    parsed = run("shfmt", "--language-dialect", "bash", "--to-json", input=script)
    assert parsed.returncode == 0, parsed.stderr
    json.loads(parsed.stdout, object_hook=note)
    return {name: {file for file in files if is_inside(file)} for name, files in homes.items()}, calls


def named_files():
    """Each place where a file names another: the kind, the file, and the other's path or pattern."""
    for file, (command, *words) in shell_code()[1]:
        if command in LOADS:
            for word in words if command == "import" else words[:1]:
                yield from ((command, file, name + LOADS[command]) for name in expand_braces(word))
    for file, text in texts().items():
        if file.endswith(".jq"):
            yield from (("include", file, f"{name}.jq") for name in re.findall(r'(?m)^include "(.*?)"', text))
        for word, following in PATH.findall(text):
            if following and following in "$*" or word.count("{") > word.count("}"):
                word = word.partition("{")[0] + "*"
            yield from (("path", file, name) for name in expand_braces(word))


def is_inside(file):
    return not file.startswith("../")


def is_allowed(file, other):
    own, used = file.split("/")[0], other.split("/")[0]
    if not is_inside(file) or file == other or used in ("VERSION", "suritune") or "*" in used:
        return True
    return used in ("data", "core", *MAY_USE[own]) or used == own and own not in CHAPTERS


def violations():
    found = {f"{kind} {file} {other}" for kind, file, other in named_files() if not is_allowed(file, other)}
    homes, calls = shell_code()
    for file, (name, *_) in calls:
        if homes.get(name) and not any(is_allowed(file, home) for home in homes[name]):
            found.add(f"call {file} {min(homes[name])}:{name}")
    for name, files in homes.items():
        # The runners give these a default, which a recommendation or a cause replaces.
        if (
            len(files) > 1
            and name not in ("fix", "detect", "remedy")
            and not all(PLUG_IN.fullmatch(file) for file in files)
        ):
            found.add(f"twin {name} {' '.join(sorted(files))}")
    return found


class Imports:
    """Which files are sure to be loaded when the code of another runs."""

    def __init__(self, code):
        self.named, self.at_once, self.importers = defaultdict(set), defaultdict(set), defaultdict(set)
        self.own = cache(self.own)
        for file, text in code.items():
            for before, words in re.findall(r"(?m)^(.*?)\bimport((?: [\w/{},-]+)+)", text):
                others = {f"{name}.sh" for word in words.split() for name in expand_braces(word)}
                self.named[file] |= others
                self.at_once[file] |= set() if before else others
                for other in others:
                    self.importers[other].add(file)
            for folder in re.findall(r"(?m)^import_methods (\w+)", text):
                self.at_once[file] |= {
                    other for other in code if re.fullmatch(rf"{folder}/methods/[^/]+", other)
                }
            for pattern, runner, *given in RUNNERS:
                if re.fullmatch(pattern, file):
                    self.named[file] |= {*given}
                    self.importers[file].add(runner)

    def own(self, file):
        """What it imports, and what those import at their top."""
        reached, todo = {file}, [*self.named[file], "core/base.sh", "core/cli.sh"]
        while todo:
            if (other := todo.pop()) not in reached:
                reached.add(other)
                todo += self.at_once[other]
        return reached

    def provides(self, file, home, seen=()):
        """Within one folder, a part may also count on what all of its importers have."""
        importers = self.importers[file] - {*seen}
        return home in self.own(file) or (
            bool(self.importers[file])
            and all(self.provides(other, home, (*seen, file)) for other in importers)
            and (bool(seen) or file.split("/")[0] == home.split("/")[0])
        )


def global_homes(code):
    """The files that declare each constant or table, outside any function."""
    homes = defaultdict(set)
    for file, text in code.items():
        for line in re.findall(r"(?m)^(?:declare -\w+ )?([A-Z]\w*=.*)", text):
            for name in re.findall(r"(?:^| )([A-Z]\w+)=", line):
                homes[name].add(file)
    return homes


def unimported(texts):
    """Each use of a function, a constant or a table that only the luck of another import provides."""
    functions, calls = shell_code()
    code = {file: re.sub(r"(?m)^\s*#.*", "", texts[file]) for file, _ in calls if is_inside(file)}
    homes = global_homes(code) | {name: functions[name] for name in functions.keys() - CALLED_BACK}
    uses = {(file, name) for file, (name, *_) in calls if file in code and name.islower()}
    for file, text in code.items():
        read = re.findall(r"\$\{?[!#]?([A-Z]\w+)|\b([A-Z]\w+)\[", text)
        sums = re.findall(r"(?<![\w$])[A-Z]\w+", " ".join(re.findall(r"\(\(.*\)\)", text)))
        own = re.findall(r"[A-Z]\w+(?==)", " ".join(re.findall(r"\blocal .*", text)))
        uses |= {(file, name) for name in {*map("".join, read), *sums} - {*own, "COMMAND"}}
    imports = Imports(code)
    return sorted(
        f"{file} {min(homes[name])}:{name}"
        for file, name in uses
        if homes[name] and not any(imports.provides(file, home) for home in homes[name])
    )


def test_every_folder_has_a_row():
    assert {path.name for path in SCRIPTS.iterdir()} == {*MAY_USE, "VERSION"}


def test_every_file_that_is_named_exists():
    assert [use for use in named_files() if use[2] != "*.sh" and not any(SCRIPTS.glob(use[2]))] == []


def test_no_folder_uses_one_that_it_may_not_and_no_function_is_defined_twice():
    assert sorted(violations()) == []


def test_each_file_imports_what_it_uses():
    """On a failure, add the second file of each line to the `import` of the first."""
    assert unimported(texts()) == []


@pytest.mark.parametrize(
    ("file", "module", "name"),
    [
        ("diagnose/statistics.sh", "model/memory/sizing", "SIZING"),
        ("nic/pause.sh", "advice/lost-in-reset", "keep_table"),
    ],
)
def test_a_missing_import_is_noticed(file, module, name):
    spoilt = texts() | {file: texts()[file].replace(f" {module}", "")}
    assert any(re.fullmatch(rf"{file} .*:{name}", use) for use in unimported(spoilt))


def test_no_constant_of_a_recommendation_or_a_cause_has_a_namesake():
    """They share a process with each other and with the libraries."""
    plug_in = re.compile(rf"({'|'.join(CHAPTERS)}|causes)/[^/]+")
    homes = global_homes({file: text for file, text in texts().items() if file.endswith(".sh")})
    assert {
        name: files for name, files in homes.items() if len(files) > 1 and any(map(plug_in.fullmatch, files))
    } == {}

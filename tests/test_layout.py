"""Each folder of scripts/ uses only the folders that its row names."""

import json
import re
from collections import defaultdict
from functools import cache

from product import PROJECT, run

SCRIPTS = PROJECT / "scripts"
CHAPTERS = ["hardware", "bios", "nic", "isolation", "suricata", "drops"]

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
            and name not in ("fix", "remedy")
            and not all(PLUG_IN.fullmatch(file) for file in files)
        ):
            found.add(f"twin {name} {' '.join(sorted(files))}")
    return found


def test_every_folder_has_a_row():
    assert {path.name for path in SCRIPTS.iterdir()} == {*MAY_USE, "VERSION"}


def test_every_file_that_is_named_exists():
    assert [use for use in named_files() if use[2] != "*.sh" and not any(SCRIPTS.glob(use[2]))] == []


def test_no_folder_uses_one_that_it_may_not_and_no_function_is_defined_twice():
    assert sorted(violations()) == []

"""data/facts.tsv declares each fact that the scripts read or make, and no other."""

import re
from collections import Counter
from fnmatch import fnmatchcase
from functools import cache

import pytest
from fact_uses import ALIASES, Shell, awk_uses
from test_layout import CHAPTERS, expand_braces, texts


def rows(name):
    return [line.split("\t") for line in texts()[f"data/{name}.tsv"].splitlines() if line and line[0] != "#"]


HEADER, *ROWS = rows("facts")
FACTS = [dict(zip(HEADER, row, strict=True), name=name) for row in ROWS for name in row[1].split()]
TABLES = {fact["table"] for fact in FACTS}
RESULTS = {"LAYOUT", "LAYOUT_CAPTURE", "LAYOUT_PORT"}


@cache
def vocabulary(part):
    """What a variable part stands for, where another table says so. A `*` is any one word."""
    if part == "<counter>":
        return [
            name.replace("%", "*") for row in rows("suricata-counters")[1:] for name in expand_braces(row[0])
        ]
    if part == "<cause>":
        return {
            cause.split(":")[0] for row in rows("suricata-counters")[1:] for cause in re.split("[ ,]", row[3])
        }
    if part == "<key>":
        keys = [
            f"{row[0]}.{key}".lstrip(".")
            for row in rows("suricata-keys")
            for key in row[1].split()
            if key != "*"
        ]
        keys += [f"{key}.N" for key in keys if key.endswith(".cpu")]
        return [re.sub(r"\b(N|PROTOCOL)\b", "*", key).replace("SET", "*-cpu-set") for key in keys]
    if part == "<message>":
        return {"error", *(row[0] for row in rows("log-messages")[1:])}
    if part == "<driver-fact>":
        return {row[1] for row in rows("drivers")[1:]}
    if part == "<bios-setting>":
        return {row[0] for row in rows("bios")[1:]}
    if part == "<group>":
        return {fact["name"].split("_")[0] for fact in FACTS if fact["table"] in ("PORT", "CAPTURE")}
    # Any boot option is stored, and one that is read by name has a row.
    return [] if part == "<option>" else ["*"]


@cache
def forms(name):
    found = re.search("<.*>", name)
    return [name.replace(found[0], word) for word in vocabulary(found[0])] if found else [name]


@cache
def declared(table, name):
    """The facts that a name in the scripts may be."""

    part = "[^.]+" if table in ("CONFIG", "COUNTER") else ".+"

    def fits(form):
        if "*" not in form:
            return fnmatchcase(form, name) if "*" in name else form == name
        return fnmatchcase(form, name) or re.fullmatch(re.escape(form).replace(r"\*", part), name)

    return [fact for fact in FACTS if fact["table"] == table and any(map(fits, forms(fact["name"])))]


def uses_in(sources):
    return {*Shell(sources).uses(TABLES), *awk_uses(sources)}


@cache
def uses():
    return uses_in(texts())


def undeclared(found):
    return sorted(
        {f"{use.file}: {use.table}.{use.name}" for use in found if not declared(use.table, use.name)}
    )


def unknown_tables(sources):
    shell = Shell(sources)
    code = "\n".join(scope.text for scope in shell.scopes)
    arrays = {*TABLES, *RESULTS, *re.findall(r"\b([A-Z]\w+)\+?=", code), *ALIASES, "PIPESTATUS", "ENVIRON"}
    arrays |= {*re.findall(r"[A-Z]\w+", " ".join(re.findall(r"\b(?:declare|local|read|mapfile) -.*", code)))}
    named = {
        (scope.file, name)
        for scope in shell.scopes
        for name in re.findall(r"\b(?!BASH)([A-Z][A-Z_0-9]+)\[", scope.text)
    }
    found = {(file, name) for file, name in named if name not in arrays}
    return sorted(
        found | {(file, name) for file, name in shell.needed_tables() if name not in {*TABLES, *ALIASES}}
    )


def label(fact):
    return f"{fact['table']}.{fact['name']}"


def test_each_row_is_well_formed_and_each_fact_has_one():
    assert [name for name, times in Counter(map(label, FACTS)).items() if times > 1] == []
    for fact in FACTS:
        assert fact["kind"] in ("count", "flag", "word", "words", "cpus", "text"), fact
        assert all(fact.values()), fact
        assert all(maker == "-" or f"{maker}.sh" in texts() for maker in fact["maker"].split()), fact
        assert fact["view"] in ("yes", "no") or {*fact["view"].split()} < {*fact["names"].split()}, fact


def test_each_fact_that_is_named_is_declared():
    assert undeclared(uses()) == []


def test_each_table_that_is_named_exists():
    assert unknown_tables(texts()) == []


def allows_view(fact):
    return fact["view"] == "yes" or fact["name"] in fact["view"].split()


def trespasses(found):
    """A stage of facts/ may be several files. Any other maker is one."""

    def is_allowed(use, fact):
        if use.how == "view":
            return allows_view(fact)
        own = "facts/" if re.match("facts/|parse/", use.file) else use.file.removesuffix(".sh")
        return use.how == "read" or any(maker.startswith(own) for maker in fact["maker"].split())

    found = [use for use in found if not any(is_allowed(use, fact) for fact in declared(use.table, use.name))]
    return sorted(f"{use.file}: {use.table}.{use.name}" for use in found)


def test_only_its_maker_writes_a_fact_and_a_view_names_only_those_that_allow_it():
    assert trespasses(uses()) == []
    code = "fix() { PORT[mtu]=1; choose PORT eth1 mtu 1 duplex x; set_fact CAPTURE eth1 threads 1; }"
    found = trespasses(uses_in({"nic/planted.sh": code}))
    assert found == [f"nic/planted.sh: {name}" for name in ("CAPTURE.threads", "PORT.duplex", "PORT.mtu")]


def test_each_fact_that_allows_a_view_is_in_one():
    viewed = {f"{use.table}.{use.name}" for use in uses() if use.how == "view"}
    assert [label(fact) for fact in FACTS if allows_view(fact) and label(fact) not in viewed] == []


def unset_results(sources):
    """The keys of the layout's tables that are read, and that the layout never sets."""
    found = [*Shell(sources).uses(RESULTS)]
    made = {(use.table, use.name) for use in found if use.how == "make" and use.file.startswith("model/")}
    return sorted({use for use in found if (use.table, use.name) not in made and "/" not in use.name})


def test_each_result_of_the_layout_that_is_read_is_set():
    assert unset_results(texts()) == []
    assert len(unset_results({"nic/planted.sh": "fix() { echo ${LAYOUT_PORT[ques]-}; }"})) == 1


def unread(facts):
    """A table whose names are all variable is read where it is named at all."""
    reads = [use for use in uses() if use.how == "read" and len(use.name.replace("*", "")) > 1]
    read = {label(fact) for use in reads for fact in declared(use.table, use.name)}
    code = "\n".join(scope.text for scope in Shell(texts()).scopes if scope.file != "facts/store.sh")
    groups = {f"{name.split('.')[0]}.gap_{name.split('.', 1)[1].split('_')[0]}" for name in read}
    return [
        label(fact)
        for fact in facts
        if label(fact) not in read | groups
        and not ("<" in fact["name"] and re.search(rf"\b{fact['table']}\b", code))
    ]


def unmade(facts):
    """A parser may put a name together from a quoted start or end, and a word."""
    parsers = "\n".join(text for file, text in texts().items() if re.match(r"(facts|parse)/.*\.awk", file))
    quoted = " ".join(re.findall(r'"[^"\n]*"|/\^\(.*?\)', re.sub(r"(?m)^\s*#.*", "", parsers)))
    words = {*re.findall(r"\w+", quoted), *re.findall(r"\w+", texts()["collect/system-tuned.awk"])}
    made = {label(fact) for use in uses() if use.how != "read" for fact in declared(use.table, use.name)}

    def is_parsed(name):
        cuts = [(name[:at], name[at:]) for at in range(len(name))]
        return name in words or any(a in words and "_" in (a[-1], b[0]) and is_parsed(b) for a, b in cuts)

    given = [fact for fact in facts if "<" in fact["name"] or fact["table"] in ("CONFIG", "CMDLINE")]
    return [
        label(fact)
        for fact in facts
        if fact not in given and label(fact) not in made and not is_parsed(fact["name"])
    ]


def test_each_declared_fact_is_read():
    assert unread(FACTS) == []


def test_each_declared_fact_is_made():
    assert unmade(FACTS) == []


def test_a_row_that_nothing_makes_or_reads_is_found():
    idle = [FACTS[0] | {"table": "PORT", "name": "colour"}]
    assert unread(idle) == unmade(idle) == ["PORT.colour"]


# Each is right as it stands. The marked letter is left out to misspell it.
FORMS = [
    ("judge() { [[ ${PORT[pro^misc]} == yes ]]; }", "PORT.proisc"),
    ("judge() { [[ ${MACHINE[vir^tual]-no} == yes ]]; }", "MACHINE.virual"),
    ("judge() { echo ${PORT[ring]-${PORT[ring_^max]}}; }", "PORT.ring_ax"),
    ("judge() { ((PORT[m^tu] > 1500)); }", "PORT.mu"),
    ("judge() { fact speed PORT eth1 sp^eed; }", "PORT.sped"),
    ("judge() { need PORT.mtu SURICATA.ma^jor || return; }", "SURICATA.maor"),
    ("needs=(PORT.mtu MACHINE.top^ology)", "MACHINE.toplogy"),
    ("judge() { echo ${CONFIG['stream.reassembly.de^pth']-}; }", "CONFIG.stream.reassembly.deth"),
    ("judge() { echo ${CONFIG['run-as.us^er']-}; }", "CONFIG.run-as.usr"),
    ("judge() { echo ${COUNTER['tcp.syn^ack']-0}; }", "COUNTER.tcp.synck"),
    ("judge() { echo ${COUNTER['now/decoder.p^kts']-0}; }", "COUNTER.now/decoder.pts"),
    ("judge() { echo ${COUNTER['lost/ga^ps']-0}; }", "COUNTER.lost/gas"),
    ("judge() { echo ${DRIVER[ring_^step]-}; }", "DRIVER.ring_tep"),
    ("judge() { echo ${BIOS[s^mt_shown]-}; }", "BIOS.st_shown"),
    ("judge() { echo ${CMDLINE[iso^lcpus]-}; }", "CMDLINE.isocpus"),
    ("judge() { for way in rx t^x; do echo ${PORT[pause_$way]-}; done; }", "PORT.pause_t"),
    ("shown() { echo ${CAPTURE[$1]-}; }\njudge() { shown thr^eads; }", "CAPTURE.thrads"),
]


@pytest.mark.parametrize("file", ["nic/planted.sh", "causes/planted.sh"])
@pytest.mark.parametrize(("code", "misspelt"), FORMS)
def test_a_misspelt_fact_is_found(file, code, misspelt):
    assert undeclared(uses_in({file: code.replace("^", "")})) == []
    assert undeclared(uses_in({file: re.sub(r"\^.", "", code)})) == [f"{file}: {misspelt}"]


def test_every_fact_of_every_recommendation_and_cause_is_found_when_misspelt():
    tables = "|".join(fact["table"] for fact in FACTS if "<" not in fact["name"])
    mention = re.compile(rf"(?m)^\s*#.*|\b({tables})(\['?|\.)([a-z][\w./-]*\w)(?=['\]\s);])")
    sources = {file: text for file, text in texts().items() if file.split("/")[0] in (*CHAPTERS, "causes")}
    named = {(file, *found[::2]) for file in sources for found in mention.findall(sources[file]) if found[0]}
    spoilt = {file: mention.sub(r"\g<0>q", text) for file, text in sources.items()}
    missed = {f"{file}: {table}.{name}q" for file, table, name in named}
    assert len(missed) > 400
    assert missed - {*undeclared(uses_in(spoilt))} == set()


def test_a_fact_that_a_parser_misspells_is_found():
    code = """function word(key, value) { emit_machine(key, value) }
    BEGIN { word("turbu", 1); emit_number("PORT", port, "mut", 1); emit("PORT", port, "mtu", 1) }"""
    found = undeclared(uses_in({"facts/planted.awk": code}))
    assert found == ["facts/planted.awk: MACHINE.turbu", "facts/planted.awk: PORT.mut"]


def test_a_misspelt_table_is_found():
    code = "needs=(PROT.mtu)\njudge() { echo ${MACHIN[virtual]-} ${MACHINE[virtual]-}; }"
    assert [table for _, table in unknown_tables({"nic/planted.sh": code})] == ["MACHIN", "PROT"]

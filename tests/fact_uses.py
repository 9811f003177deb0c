"""Finds the facts that the scripts name, without running them. `*` is a part that only a run could tell."""

import re
from collections import defaultdict, namedtuple
from itertools import product

from test_layout import expand_braces

Use = namedtuple("Use", "how table name file")
# `at` is how far into the text a word stands.
Scope = namedtuple("Scope", "file function text at", defaults=[None])

WORD = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|\$\(\(.*?\)\)|\$\{[^}]*\}|[^\s;&|()<>"'])+"""
WORDS = rf"((?: +{WORD})*)"
COMMAND = re.compile(rf"(?m)(?:^|[;&|({{!)]|\b(?:if|elif|then|else|do|while|until)) *(?=([a-z_0-9]+){WORDS})")
FUNCTION = re.compile(r"(?ms)^(\w+)\(\) (?:[{(]\n.*?^[})]|[^\n]*)")
VARIABLE = re.compile(r"\$(\d|[@*]|[A-Za-z_]\w*)|\$\{(\w+|[@*](?::\d)?)(?:\[@\])?\}|\$\{.*\}|\$\(.*\)")
# Other names for a table of facts.
ALIASES = {"PEER": "CAPTURE", "PEER_PORT": "PORT"}


def words_of(text):
    return re.findall(WORD, text)


def subscript(text, start):
    """The text up to the bracket that closes the one before `start`, and what follows that."""
    depth, end = 1, start
    while depth and end < len(text):
        depth += {"[": 1, "]": -1}.get(text[end], 0)
        end += 1
    return text[start : end - 1], text[end : end + 2]


class Shell:
    """Follows a name through loops, assignments and the arguments of functions."""

    def __init__(self, texts):
        self.scopes, self.calls, self.tops = [], defaultdict(list), {}
        for file, text in texts.items():
            if file.endswith(".sh") or re.match("#!.*bash", text):
                text = re.sub(r"(?m)^\s*#.*", "", text).replace("\\\n", " ")
                self.tops[file] = Scope(file, None, FUNCTION.sub("", text))
                self.scopes += [
                    self.tops[file],
                    *(Scope(file, each[1], each[0]) for each in FUNCTION.finditer(text)),
                ]
        self.homes = {(scope.file, scope.function) for scope in self.scopes}
        for scope in self.scopes:
            for found in COMMAND.finditer(scope.text):
                self.calls[found[1]].append((scope._replace(at=found.end()), words_of(found[2])))

    def values(self, word, scope, depth=0):
        """Each text that a word may stand for."""
        word = re.sub("[\"']", "", word)
        parts, at = [], 0
        for found in VARIABLE.finditer(word):
            name = found[1] or found[2]
            known = self.variable(name, scope, depth + 1) if name and depth < 6 else None
            parts += [[word[at : found.start()]], known or ["*"]]
            at = found.end()
        return {name for each in product(*parts, [word[at:]]) for name in expand_braces("".join(each))}

    def variable(self, name, scope, depth):
        if arm := re.search(
            rf"(?s)case \${re.escape(name)} in(?:(?!esac).)*\n +([\w |-]+)\) ?(?:(?!;;|esac).)*$",
            scope.text[: scope.at],
        ):
            return {*arm[1].replace("|", " ").split()}
        if name.isdigit() or name[0] in "@*":
            taken = slice(int(name) - 1, int(name)) if name.isdigit() else slice(int(name[2:] or 1) - 1, None)
            given = [
                (word, caller)
                for caller, words in self.calls[scope.function]
                if caller.file == scope.file or (caller.file, scope.function) not in self.homes
                for word in words[taken]
            ]
        else:
            given = self.assigned(name, scope) or self.assigned(name, self.tops[scope.file])
        return {value for word, place in given for value in self.values(word, place, depth) if value}

    def assigned(self, name, scope):
        """The words of the last loop over a variable, or else of each assignment to it."""
        text = scope.text[: scope.at]
        loops = re.findall(rf"\bfor {name}(?: in{WORDS}|;)", text)
        if not loops:
            lists = re.findall(rf"(?<![\w$-]){name}\+?=(?:\(([^)]*)\)|({WORD}))", text)
            return [(word, scope) for each in lists for word in words_of("".join(each))]
        if '"${!' in loops[-1] and (kept := re.search(rf"\${name} != @\((.*?)\)", text)):
            return [(word, scope) for word in kept[1].split("|")]
        return [(word, scope) for word in words_of(loops[-1] or "$@")]

    def uses(self, tables):
        """`how` is read, make or view."""
        for scope, how, table, word in self.mentions("|".join([*tables, *ALIASES])):
            if (table := ALIASES.get(table, table)) in tables:
                yield from (
                    Use(how, table, name, scope.file) for name in self.values(word, scope) - {"*", "@"}
                )

    def mentions(self, table):
        for scope in self.scopes:
            for found in re.finditer(rf"(['\"]?)\b({table})\[", scope.text):
                word, after = subscript(scope.text, found.end())
                is_written = found[1] or after == "+=" or after[:1] == "=" and after != "=="
                yield scope._replace(at=found.end()), "make" if is_written else "read", found[2], word
            for found in re.finditer(rf"\b({table})\.([\w${{][^\s;)&|]*)", scope.text):
                yield scope._replace(at=found.end()), "read", found[1], found[2]
        for scope, words in self.calls["fact"]:
            if len(words) == 4:
                yield scope, "read", words[1], words[3]
        for scope, words in (call for calls in self.calls.values() for call in calls):
            # A table, and then a list of its names.
            if len(words) > 1 and re.fullmatch(table, words[-2]) and re.match(r'"\$\{[A-Z_]+\[@', words[-1]):
                yield scope, "read", *words[-2:]
        for command, how in ("set_fact", "make"), ("assume", "view"), ("choose", "view"), ("forget", "view"):
            for scope, words in self.calls[command]:
                yield from ((scope, how, words[0], word) for word in words[2::2] if words[0].isupper())

    def needed_tables(self):
        """The table in each argument of `need` and each item of `needs`."""
        lists = [(scope, words) for scope, words in self.calls["need"]]
        lists += [
            (top, words_of(items))
            for top in self.tops.values()
            for items in re.findall(r"needs=\((.*?)\)", top.text, re.S)
        ]
        for scope, words in lists:
            yield from (
                (scope.file, word.strip("\"'").partition(".")[0])
                for word in words
                if re.match(r"[\"']?[A-Z]", word)
            )


def awk_uses(texts):
    """The names that a parser spells out: to `emit`, to a short function that calls it, or in EFFECT."""
    programs = {file: text for file, text in texts.items() if re.match(r"(facts|parse)/.*\.awk", file)}
    calls = {r'emit\w*\("([A-Z_0-9]+)", [^,]*, ': None, r"emit_machine\(()": "MACHINE"}
    for start, table in [*calls.items()]:
        for name, named in re.findall(rf"function (\w+)\(.*\b{start}key,", "\n".join(programs.values())):
            calls[rf"{name}\((?:\w+, )?()"] = table or named
    for file, text in programs.items():
        for start, table in calls.items():
            for named, name in re.findall(rf'\b{start}"([^"]+)",', text):
                yield Use("emit", table or named, name, file)
        yield from (Use("emit", "CAPTURE", name, file) for name in re.findall(r'EFFECT\["(\w+)"\] =', text))

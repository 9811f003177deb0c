# JSON as people save it: under a prompt, with a prompt after it, or several documents in one file.

def without_bom: ltrimstr("\ufeff");

# A document starts a line, as far in as the first does. It ends with that line, or with a brace as far in.
def pieces:
  ("\n" + without_bom) as $text
  | first($text | split("{")[:-1][] | split("\n") | select(length > 1)[-1] | select(test("^[ \t]*$"))) as $indent
  | $text | split("\n\($indent){")[1:]
  | (.[] | split("\n\($indent)}")
     | "{" + (if length > 1 then .[0] else .[0] | split("\n")[0] // "" | split("}")[:-1] | join("}") end) + "}"
     | select(. != "{}") // "{"),
    # A comma after the last means that a list was cut there.
    (.[-1] | split("\n\($indent)}")[1] | values | select(startswith(",")) | "{");

def parsed: try {value: fromjson} catch {damage: .};

# A stream of {value} or {damage}; none where the text holds no JSON.
def documents: parsed as $whole | if $whole | has("value") then $whole else pieces | parsed end;

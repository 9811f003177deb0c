# JSON as people save it: under a prompt, with a prompt after it, or several documents in one file.

# A document starts a line, as far in as the first does. It ends with that line, or with a brace as far in.
def pieces:
  ("\n" + .) as $text
  | first($text | split("{")[:-1][] | split("\n") | select(length > 1)[-1] | select(test("^[ \t]*$"))) as $indent
  | "\n\($indent){" as $start | "\n\($indent)}" as $close
  # A file without a last line break runs into the next.
  | $text | split($close + "{") | join($close + $start) | split($start)[1:] | map(split($close))
  | (.[] | if length > 1 then "{\(.[0])}" else .[0] // "" | split("\n")[0] // "" | split("}")[:-1] | "{" + (map(. + "}") | add) end),
    # Something was lost where a document ends that never began, or where a list stops at a comma.
    (select(any(length > 2) or (.[-1][1] // "" | startswith(","))) | "{");

def parsed: try {value: fromjson} catch {damage: .};

# A stream of {value} or {damage}; none where the text holds no JSON.
def documents: parsed as $whole | if $whole | has("value") then $whole else pieces | parsed end;

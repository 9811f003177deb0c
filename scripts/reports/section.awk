# Prints the section for `id` from a chapter of the manual, without its markup.

BEGIN { column = -1 }

/^\.\. recommendation:: / {
  inside = $3 == id
  next
}
!inside { next }
# The line before this one was the title of something else.
/^(---+|===+)$/ {
  inside = held = ""
  next
}
!NF {
  gap = 1
  in_options = 0
  next
}

{ indent = match($0, /[^ ]/) - 1 }
indent <= column {
  column = -1
  directive = in_options = ""
}
directive ~ /^(graphviz|comment)$/ { next }
in_options && /^ +:[a-z-]+:( |$)/ {
  option = $1
  if (option == ":file:") say(margin "In " $2 ":", 1)
  if (option == ":suricata:") say(margin "For Suricata " $2 ":", 1)
  next
}
in_options && option != "" { next }
directive ~ /^(code-block|output)$/ {
  say($0)
  next
}
/^ *\.\.( |$)/ {
  open_directive()
  next
}
{ say(plain($0)) }

END { if (held != "") print held }

function open_directive(    argument) {
  column = indent
  margin = substr($0, 1, indent)
  directive = $2 ~ /^[a-z-]+::$/ ? substr($2, 1, length($2) - 2) : "comment"
  in_options = 1
  option = ""
  argument = $0
  sub(/^ *\.\. +[a-z-]+:: */, "", argument)
  # What a command prints is known only to the built manual.
  if (directive == "output") say(margin "   " argument)
  else if (directive == "literalinclude" && sub(/^\.\.\//, "", argument)) say(margin "   (the file " argument ")")
  else if (directive ~ /^(note|tip|warning|rubric|list-table)$/ && argument != "") say(margin plain(argument))
}

function plain(text,    name) {
  # A table's row becomes an item, with its other cells below it.
  if (directive == "list-table" && !sub(/^   \* - /, "   * ", text)) sub(/^     -( |$)/, "     ", text)
  while (match(text, /:doc:`[a-z-]+`|:ref:`experiment-[a-z0-9-]+`/)) {
    name = substr(text, RSTART + 6, RLENGTH - 7)
    if (!sub(/^experiment-/, "the experiment ", name)) name = name ".html"
    text = substr(text, 1, RSTART - 1) name substr(text, RSTART + RLENGTH)
  }
  gsub(/(^| )<[^` >]*>`(_+|$)/, "", text)
  while (match(text, /(^| )<[^` >]*>`[^`]/)) text = substr(text, 1, RSTART - 1) substr(text, RSTART + RLENGTH - 1)
  gsub(/:[a-z]+:`|`|\*\*/, "", text)
  return text
}

# A line is held back until the next shows that it is no title.
function say(text, gap_after) {
  if (held != "") print held
  held = (gap ? "\n" : "") text
  gap = gap_after
}

# Prints the section for `id` from a chapter of the manual, without its markup.
# Without an id, it reads each chapter's scripts and then its page, and prints every section for reports/reasons.jq:
# \036 ID \037 TITLE opens a section, \035 opens a block of code and \037 continues it, \034 and \002 surround
# literal and bold text.

BEGIN { column = -1 }

FNR == 1 { inside = 0 }
FILENAME ~ /\.sh$/ {
  if (/^recommend /) note_title()
  next
}

/^\.\. recommendation:: / {
  inside = $3 == id || id == ""
  if (id == "") say("\036" $3 "\037" titles[$3])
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
  say_code($0)
  next
}
/^ *\.\.( |$)/ {
  open_directive()
  next
}
{ say(plain($0)) }

END { if (held != "") print held }

function note_title(    parts, count, quote) {
  count = split(substr(FILENAME, 1, length(FILENAME) - 3), parts, "/")
  quote = substr($2, 1, 1)
  match($0, quote ".*" quote)
  titles[parts[count - 1] "." parts[count]] = substr($0, RSTART + 1, RLENGTH - 2)
}

function say_code(text) {
  say((id != "" ? "" : in_code++ ? "\037" : "\035") text)
}

function open_directive(    argument) {
  column = indent
  margin = substr($0, 1, indent)
  directive = $2 ~ /^[a-z-]+::$/ ? substr($2, 1, length($2) - 2) : "comment"
  in_options = 1
  option = in_code = ""
  argument = $0
  sub(/^ *\.\. +[a-z-]+:: */, "", argument)
  # What a command prints is known only to the built manual.
  if (directive == "output") say_code(margin "   " argument)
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
  # A link's target may have spaces, and so may go on over the end of a line.
  if (in_target) sub(/[^ ][^`]*>`/, "", text)
  in_target = text ~ /:[a-z]+:`[^`]* <[^`>]*$/ && sub(/ <[^`>]*$/, "", text)
  gsub(/(^| )<[^`<>]*>`(_+|$)/, "", text)
  while (match(text, /(^| )<[^`<>]*>`[^`]/)) text = substr(text, 1, RSTART - 1) substr(text, RSTART + RLENGTH - 1)
  if (id == "") {
    gsub(/``/, "\034", text)
    gsub(/\*\*/, "\002", text)
  }
  gsub(/:[a-z]+:`|`|\*\*/, "", text)
  return text
}

# A line is held back until the next shows that it is no title.
function say(text, gap_after) {
  if (held != "") print held
  held = (gap ? "\n" : "") text
  gap = gap_after
}

# Turns one command's --help into man(7) markup.

# Hyphens and quotes stay ASCII, so that a command can be pasted and an option searched for.
function escaped(text,    out, at, letter) {
  for (at = 1; at <= length(text); at++) {
    letter = substr(text, at, 1)
    out = out (letter in ESCAPES ? ESCAPES[letter] : letter)
  }
  return (text ~ /^\./ ? "\\&" : "") out
}

# An option is bold, and what stands for its value is in italics.
function option(text,    out) {
  while (match(text, /[A-Z][A-Z|:=]*/)) {
    out = out escaped(substr(text, 1, RSTART - 1)) "\\fI" substr(text, RSTART, RLENGTH) "\\fB"
    text = substr(text, RSTART + RLENGTH)
  }
  return out escaped(text)
}

BEGIN {
  ESCAPES["\\"] = "\\e"
  ESCAPES["-"] = "\\-"
  ESCAPES["'"] = "\\(aq"
  ESCAPES["`"] = "\\(ga"
  ESCAPES["~"] = "\\(ti"
  ESCAPES["^"] = "\\(ha"
}

/^$/ { parted = 1; next }

/^   / { sub(/^ +/, ""); print escaped($0); next }

# An example or an option; its description follows two or more spaces.
/^  / {
  term = substr($0, 3)
  description = ""
  if (match(term, /  +/)) {
    description = substr(term, RSTART + RLENGTH)
    term = substr(term, 1, RSTART - 1)
  }
  print (description == "" ? ".PP" : ".TP")
  print "\\fB" (term ~ /^-/ ? option(term) : escaped(term)) "\\fR"
  if (description != "") print escaped(description)
  parted = 1
  next
}

{
  if (parted || /^Exit status:/) print ".PP"
  parted = 0
  print escaped($0)
}

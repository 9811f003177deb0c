# Joins rule files into ENVIRON["RULES"], one enabled rule to a line, and prints how many it kept and left out.
# A dataset that a rule would save gets a name of ours; RULES.datasets pairs that with the old one.
BEGIN { printf "" >ENVIRON["RULES"]; printf "" >(ENVIRON["RULES"] ".datasets") }

FNR == 1 { rule = "" }
{ sub(/[ \t\r]+$/, "") }
rule == "" && !/^[a-z]/ { next }
/\\$/ { rule = rule substr($0, 1, length($0) - 1); next }
{
  rule = rule $0
  if (rule ~ /[(;][ \t]*lua(jit|xform)?[ \t]*:/) left_out++
  else {
    print (index(rule, "dataset") ? with_private_datasets(rule) : rule) >ENVIRON["RULES"]
    kept++
  }
  rule = ""
}
END { print kept + 0, left_out + 0 }

function with_private_datasets(rest,    done, keyword) {
  while (match(rest, /[(;][ \t]*dataset[ \t]*:[^;]*/)) {
    done = done substr(rest, 1, RSTART - 1)
    keyword = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    done = done with_private_files(keyword)
  }
  return done rest
}

function with_private_files(keyword,    option, count, i, word, text) {
  count = split(keyword, option, ",")
  text = option[1]
  for (i = 2; i <= count; i++) {
    if (i > 2 && split(option[i], word, " ") >= 2 && word[1] ~ /^(state|save)$/) {
      if (!(word[2] in copy)) {
        copy[word[2]] = "suritune-" word[2]
        gsub("/", "%", copy[word[2]])
        print copy[word[2]] "\t" word[2] >(ENVIRON["RULES"] ".datasets")
      }
      option[i] = " " word[1] " " copy[word[2]]
    }
    text = text "," option[i]
  }
  return text
}

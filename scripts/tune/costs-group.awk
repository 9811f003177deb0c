# From the background rules and the ranked rules, writes two files for the lines ENVIRON["GROUP"], which is FIRST-LAST.
# STEM-control.rules has the background, and every other rule that sets a flowbit or other state that the group reads.
# STEM.rules has those and the group. Prints a name that is the same for all controls with only the background.
BEGIN {
  FS = "\037"
  split(ENVIRON["GROUP"], range, "-")
  own = ENVIRON["STEM"] ".rules"
  control = ENVIRON["STEM"] "-control.rules"
}

NR == FNR { print >own; print >control; next }
FNR >= range[1] + 0 && FNR <= range[2] + 0 { print $6 >own; want($4); next }
$5 != "" { reads[++setters] = $4; writes[setters] = $5; rule[setters] = $6 }

END {
  do {
    before = taken
    for (i = 1; i <= setters; i++) {
      if (!(i in rule) || !is_wanted(writes[i])) continue
      print rule[i] >own
      print rule[i] >control
      delete rule[i]
      want(reads[i])
      taken++
    }
  } while (taken > before)
  print taken ? ENVIRON["GROUP"] : "background"
}

function want(names,    name, count) {
  for (count = split(names, name, " "); count; count--) wanted[name[count]] = 1
}

function is_wanted(names,    name, count) {
  for (count = split(names, name, " "); count; count--) if (name[count] in wanted) return 1
  return 0
}

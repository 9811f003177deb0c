# Prints the last count of rules that the process `pid` logged. Its log is shared with each `suricata -T`,
# and a line need not say which process wrote it.

/^\[[0-9]+[] ]/ && $0 !~ "^\\[" pid "[] ]" { next }
{ sure = /^\[/ }

/This is Suricata version/ { testing = 0 }
/Running suricata under test mode/ { testing = 1 }
testing && !sure { next }

# The third number is of the rules that were skipped, which Suricata 7 does not say in words.
match($0, /[0-9]+ rules successfully loaded, [0-9]+ rules failed(, [0-9]+)?/) { rules = substr($0, RSTART, RLENGTH) }
/rule files specified, but no rule|No signatures supplied/ { rules = "0 rules successfully loaded, 0 rules failed" }

END { if (rules != "") print rules }

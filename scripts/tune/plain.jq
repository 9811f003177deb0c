"baseline: \(.baseline | del(.logs) | tojson)", "noise \(.noise), speedup \(.speedup)", .notes[],
(.candidates[] | "\(.name)\t\(.speedup) +- \(.spread) (\(.repeats))\t\(.why_not // "recommended")"),
(.untried[] | "not tried: \(.name)"), (.skipped[] | "skipped: \(.name): \(.why)")

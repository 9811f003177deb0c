# The text report of `suritune diagnose`: what was read, the answer, the causes, then what would decide.
include "core/records";
include "core/terminal";
include "reports/drops/lines";
include "reports/diagnose/lines";

def fields($name): [.[] | printable | wrap($width - 12)[]] | labelled($name | pad(12));

([read_lines] | fields("Read")),
([left_out_lines] | fields("Left out")),
(outcome_tone as $tone | [.summary] | fields("Answer") | in_tone($tone; $colour)),
(.notes | fields("Note")),
(.causes | map(. + {certainty: .confidence, id: .recommendation, related: []}) | cause_lines($width; $colour)),
(select(.ask != []) | "", (ask_heading + ":" | paint(1; $colour)),
 (ask_pairs | "  $ \(.[0])", ("It shows \(.[1])." | wrap($width - 4)[] | "    " + .)), ask_closing)

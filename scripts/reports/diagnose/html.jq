# `suritune diagnose` as one page with no script and no outside file. Every text goes through @html.
include "core/records";
include "core/terminal";
include "reports/markup";
include "reports/reasons";
include "reports/drops/cause-html";
include "reports/diagnose/lines";

([.causes[].recommendation | values] | reasons($sections; $manual)) as $reasons
| .inputs[].name |= short_path(2)
| page(.summary | headline; $style;
  @html "<p class=\"quiet\">suritune diagnose</p><h1 class=\"\(outcome_tone)\">\(.summary | headline)</h1>",
  (.summary | ltrimstr(headline) | ltrimstr(" ") | select(. != "") | @html "<p>\(.)</p>"),
  (.notes[] | @html "<p class=\"note\">\(.)</p>"),
  (select(.causes != []) | "<h2>Causes, most likely first</h2><ol>",
   (.causes[] | . + {certainty: .confidence, id: .recommendation, related: []} | cause($reasons)), "</ol>"),
  (select(.ask != []) | "<h2>\(ask_heading)</h2>", (ask_pairs | @html "<pre>\(.[0])</pre><p>It shows \(.[1]).</p>"),
   (ask_closing | @html "<p class=\"quiet\">\(.)</p>")),
  "<h2>Inputs</h2><dl>", ([read_lines] | field("Read")), ([left_out_lines] | field("Not used")), "</dl>",
  ($reasons | reasons_section),
  footer($manual; "diagnose.html"))

# The loss funnel as a table, from a document that has `funnel`, with the states of diagnose/verdict.jq.
include "core/terminal";
include "model/funnel";
include "reports/drops/lines";

def funnel_row($name; $class):
  @html "<tr class=\"\($class)\(if .state == "losing" then " losing" elif .packets_in == null then " unseen" else "" end)\"><th scope=\"row\">\($name)</th>"
  + @html "<td>\(.packets_in | show_count)</td><td>\(.lost | show_count)</td><td>\(share)</td><td class=\"counter\">"
  + (if .lost == null then @html "unknown: \(.unseen)"
     else @html "<code>\(.counter)</code>\(if .unseen then "; partly unknown" else "" end)" end) + "</td></tr>";

def funnel_table:
  "<table class=\"funnel\">",
  "<tr><th>Stage</th><th>Packets in</th><th>Lost</th><th>Loss</th><th class=\"counter\">Counter</th></tr>",
  (.funnel[] | funnel_row(.title; "stage"), (.parts | select(length > 1)[] | funnel_row(.subject; "part"))),
  "</table>",
  (step_note | @html "<p class=\"quiet\">\(.)</p>"),
  (.funnel | forwarding_text | @html "<p class=\"quiet\">\(.)</p>"),
  (.funnel[0].signs | values | select(.syn + .synack + .gaps > 0) | @html "<p class=\"quiet\">In the mirrored traffic, Suricata counted \(signs_text).</p>");

# `suritune report` as one page: the sensors that need a look, sensors against findings, then the findings.
include "core/terminal";
include "reports/markup";
include "reports/fleet/lines";

# Past these, sensors that are alike share a row, a cell holds a mark for its word, and a list is folded.
def most_rows: 30;
def most_words: 8;
def most_items: 8;

def attention_block:
  def items: "<dl class=\"sensors\">", (.[] | @html "<dt>\(.name)</dt>", (.lines[] | @html "<dd>\(.)</dd>")), "</dl>";
  def names: @html "<p>\(map(.name) | join(", "))</p>";
  def folded($most; show):
    (.[:$most] | show), (.[$most:] | select(. != []) | "<details><summary>\(length | show_count) more</summary>", show, "</details>");
  @html "<h2>\(.heading) <span class=\"tag\">\(.items | length | show_count)</span></h2>",
  (.items | if all(.lines == []) then folded(5 * most_items; names) else folded(most_items; items) end);

def row_heading:
  (.[0] | states | map(" <span class=\"tag\">\(.)</span>") | join("")) as $tags
  | if length == 1 then @html "\(.[0].name)" + $tags
    else @html "<details><summary>\(.[0].name) <b>and \(length - 1 | show_count) more</b>" + $tags
      + @html "</summary>\(.[1:] | map(.name) | join(", "))</details>" end;

def matrix:
  (.findings | map(.id)) as $ids | ($ids | length > most_words) as $terse | marks as $marks
  | (select($terse) | @html "<p class=\"quiet\">\(marks_key)</p>"),
    (select(any(.sensors[].differs[]; .about | contains("."))) | "<p class=\"quiet\">A frame marks where a sensor differs from its peers.</p>"),
    "<div class=\"matrix\(if $terse then " terse" else "" end)\" tabindex=\"0\" role=\"region\" aria-label=\"Sensors against findings\">",
    "<table><thead><tr><th>Sensor</th>\($ids | map("<th scope=\"col\">\(id_link($manual))</th>") | join(""))</tr></thead><tbody>",
    (groups(.sensors | length > most_rows)[] | .[0] as $sensor | ($sensor.differs | map({(.about): " odd"}) | add) as $odd
     | "<tr><th scope=\"row\">\(row_heading)</th>"
       + ([$ids[] | $odd[.] as $frame | $sensor.verdicts[.]
           | if . == null then "<td></td>"
             else "<td class=\"\(if . == "n/a" then "na" else . end)\($frame // "")\">\(if $terse then $marks[.] else . end)</td>" end] | join(""))
       + "</tr>"),
    "</tbody></table></div>";

def finding_list:
  "<ul class=\"findings\">",
  (.findings[]
   | "<li><div>\(.id | id_link($manual)) " + @html "\(.title // "")</div><div>"
     + ([("fail", "warn", "unknown", "waived") as $verdict | .[$verdict] | select(. > 0)
         | "<span class=\"badge \($verdict)\">\(show_count) \($verdict)</span>"] | join(" ")) + "</div></li>"),
  "</ul>";

page("Sensors: \(summary)"; $style;
  @html "<p class=\"quiet\">suritune report, \(.time | show_time) UTC</p><h1>\(summary)</h1>",
  (attention | attention_block),
  (select(.sensors != [])
   | "<h2>Sensors against findings</h2>", (if .findings == [] then "<p>No result has a finding.</p>" else empty end), matrix),
  (select(.findings != []) | "<h2>Findings, and on how many sensors</h2>", finding_list),
  footer($manual; "fleet.html"))

# `suritune report` as one page: the sensors that need a look, a row for each sensor, sensors against findings, then the findings.
include "core/terminal";
include "reports/markup";
include "reports/reasons";
include "reports/fleet/lines";

# Past these, sensors that are alike share a row, the table is folded, a cell holds a mark for its word, and a list is folded.
def most_rows: 30;
def most_readings: 50;
def most_words: 8;
def most_items: 8;

def folded($most; show):
  (.[:$most] | show), (.[$most:] | select(. != []) | "<details><summary>\(length | show_count) more</summary>", show, "</details>");

def attention_block:
  def names: @html "<p>\(join(", "))</p>";
  def items:
    "<dl class=\"sensors\">",
    (.[] | (.names | if .[1] then @html "<dt><details><summary>\(length | show_count) sensors</summary>\(join(", "))</details></dt>"
                     else @html "<dt>\(.[0])</dt>" end),
           "<dd>" + (.lines | map(@html) | join("<br>")) + "</dd>"),
    "</dl>";
  @html "<h2>\(.heading) <span class=\"tag\">\(.count | show_count)</span></h2>",
  (.items | if all(.lines == []) then .[0].names | folded(5 * most_items; names) else folded(most_items; items) end);

def sensor_table:
  "<div class=\"readings\" tabindex=\"0\" role=\"region\" aria-label=\"Loss, load and rules\"><table><thead><tr>",
  (column_names[] | @html "<th scope=\"col\">\(.)</th>"), "</tr></thead><tbody>",
  (.[] | cells as $cell
   | (if .losing then "<tr class=\"losing\">" else "<tr>" end)
     + @html "<th scope=\"row\">\($cell[0])</th><td>\($cell[1])</td><td>\($cell[2])</td><td>\($cell[3])</td><td>\($cell[4])</td>"
     + @html "<td>\($cell[5])</td><td>\($cell[6])</td><td>\($cell[7])</td><td>\($cell[8])</td><td>\($cell[9])</td></tr>"),
  "</tbody></table></div>";

def row_heading:
  (.[0] | states | map(" <span class=\"tag\">\(.)</span>") | join("")) as $tags
  | if length == 1 then @html "\(.[0].name)" + $tags
    else @html "<details><summary>\(.[0].name) <b>and \(length - 1 | show_count) more</b>" + $tags
      + @html "</summary>\(.[1:] | map(.name) | join(", "))</details>" end;

def matrix($reasons):
  (.findings | map(.id)) as $ids | ($ids | length > most_words) as $terse 
  | (marks | with_entries(.value = "\(.key | split("/") | add)\">\(if $terse then .value else .key end)</td>")) as $cell
  | (select($terse) | @html "<p class=\"quiet\">\(marks_key)</p>"),
    (select(any(.sensors[].differs[]; .about | contains("."))) | "<p class=\"quiet\">A cell has a frame if its result differs from the result on similar sensors.</p>"),
    "<div class=\"matrix\(if $terse then " terse" else "" end)\" tabindex=\"0\" role=\"region\" aria-label=\"Results by sensor and check\">",
    "<table><thead><tr><th>Sensor</th>\($ids | map("<th scope=\"col\">\(id_link($reasons))</th>") | join(""))</tr></thead><tbody>",
    (groups(.sensors | length > most_rows)[] | .[0] as $sensor | ($sensor.differs | map({(.about): "odd "}) | add) as $odd
     | "<tr><th scope=\"row\">\(row_heading)</th>"
       + ([$ids[] | $odd[.] as $frame | $sensor.verdicts[.] | if . == null then "<td></td>" else "<td class=\"" + $frame + $cell[.] end] | add)
       + "</tr>"),
    "</tbody></table></div>";

def finding_list($reasons):
  "<ul class=\"findings\">",
  (.findings[]
   | "<li><div>\(.id | id_link($reasons)) " + @html "\(.title // "")</div><div>"
     + ([("fail", "warn", "unknown", "waived") as $verdict | .[$verdict] | select(. > 0)
         | "<span class=\"badge \($verdict)\">\(show_count) \($verdict)</span>"] | join(" ")) + "</div></li>"),
  "</ul>";

(.findings | map(.id) | reasons($sections; $manual)) as $reasons
| (.unreadable[].file, .sensors[].superseded[]) |= short_path(2)
| page("Sensors: \(summary)"; $style;
  @html "<p class=\"quiet\">suritune report, \(.time | show_time) UTC</p><h1>\(summary)</h1>",
  (attention | attention_block),
  (select(.sensors != [])
   | "<h2>Loss, load and rules</h2>", @html "<p class=\"quiet\">\(columns_key)</p>", (.sensors | folded(most_readings; sensor_table)),
     ([version_lines | .[1] |= join(", ")] | select(. != []) | "<h2>Versions, with the number of sensors</h2>", definitions),
     "<h2>Results by sensor and check</h2>", (if .findings == [] then "<p>No result has a finding.</p>" else empty end), matrix($reasons)),
  (select(.findings != []) | "<h2>Findings, with the number of sensors</h2>", finding_list($reasons)),
  ($reasons | reasons_section),
  footer($manual; "fleet.html"))

# `suritune drops` as one page with no script and no outside file. Every text goes through @html.
include "core/records";
include "core/terminal";
include "model/funnel";
include "reports/drops/lines";
include "reports/drops/cause-html";
include "reports/markup";
include "reports/reasons";
include "reports/funnel-html";

# The first round number that is not below this one.
def round_up: pow(10; log10 | floor) as $unit | . as $value | first((1, 2, 4, 6, 8, 10) * $unit | select(. >= $value));

# A bar for each interval. The axes are HTML, so that their text keeps its size as the plot stretches.
def plot($title; $class; value; show):
  .intervals as $points | ($points | length) as $count
  | ($points | map(value) | max | if . and . > 0 then round_up else 1 end) as $top
  | def moment: if .time then .time | show_time elif .uptime then "uptime \(.uptime | show_span)" else "" end;
    @html "<figure class=\"\($class)\"><figcaption>\($title)</figcaption><div class=\"y\">"
    + ([$top, $top / 2, 0 | @html "<span>\(show)</span>"] | add)
    + @html "</div><svg viewBox=\"0 0 \($count) 100\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"\($title)\">",
    "<path d=\"M0 0h\($count)M0 50h\($count)M0 100h\($count)\"/>",
    ($points | to_entries[] | .key as $x | .value | value as $value | select($value and $value > 0)
     | ([$value / $top * 1000 | round / 10, 1.5] | max) as $height
     | "<rect x=\"\($x + 0.08)\" y=\"\(100 - $height)\" width=\"0.84\" height=\"\($height)\">"
       + @html "<title>\(moment): \($value | show); dropped \(stretch_text)</title></rect>"),
    @html "</svg><div class=\"x\"><span>\($points[0] | moment)</span><span>\($points[-1] | moment)</span></div></figure>";

def run($several):
  .key as $at | .value
  | @html "<section><h3>Run \($at + 1)\(if $several then " of \(.instance)" else "" end)</h3><p class=\"quiet\">\(run_text)</p>",
    ([run_figures] | definitions),
    (select(.percent and .records > 1)
     | plot("Packets dropped"; "loss"; .percent; if . == 0 then "0" else show_percent end),
       plot("Packet rate"; "load"; rate; if . == 0 then "0" else show_packet_rate end),
       (select(.records > (.intervals | length))
        | "<p class=\"quiet\">Each bar shows the interval with the highest loss among about \(.records / (.intervals | length) | round) intervals.</p>")),
    "</section>";

def grid($title; $heading; cells):
  select(length > 0)
  | "<div><h2>\($title)</h2><table><tr>" + ($heading | map("<th>\(.)</th>") | add) + "</tr>",
    (.[] | [cells] | @html "<tr><th scope=\"row\">\(.[0])</th>" + (.[1:] | map(@html "<td>\(.)</td>") | add) + "</tr>"),
    "</table></div>";

([.causes[] | (.id | values), .related[].id] | reasons($sections; $manual)) as $reasons
| .file |= if . then short_path(1) else . end
| page("Packet loss: \(origin)"; $style;
  @html "<p class=\"quiet\">suritune drops: \(origin)</p><h1 class=\"\(tone)\">\(.summary | headline)</h1>",
  (.summary | ltrimstr(headline) | ltrimstr(" ") | select(. != "") | @html "<p class=\"note\">\(.)</p>"),
  @html "<p>Traffic: \(load_text), over \(span_text).</p>",
  (.notes[] | @html "<p class=\"note\">\(.)</p>"),
  "<h2>Packet loss by stage</h2>", funnel_table,
  "<h2>Likely causes</h2>",
  (if .causes == [] then @html "<p>\(no_cause)</p>" else "<ol>", (.causes[] | cause($reasons)), "</ol>" end),
  (select(.runs != []) | (.runs | map(.instance) | unique | length > 1) as $several
   | "<h2>Loss over time in each run of Suricata, latest first</h2>", (.runs | to_entries[-most_runs:] | reverse[] | run($several)),
     (.runs | length - most_runs | select(. > 0) | "<p class=\"quiet\">\(counted("earlier run")) not shown.</p>")),
  "<div class=\"grids\">",
  (.workers | grid("Workers"; ["Worker", "Packets", "Drops", "Busy", "Waiting"];
                   .name, (.packets, .drops | show_count), (.busy_percent, .waiting_percent | show_load))),
  (.queues | grid("Queues"; ["Queue", "Packets", "CPU", "Softirq"];
                  "\(.port) \(.queue)", (.packets | show_count), .cpu // "-", (.softirq_percent | show_load))),
  "</div>",
  (select(.source == "statistics") | @html "<p class=\"note\">\(file_limits)</p>"),
  ($reasons | reasons_section),
  footer($manual; "finding-loss.html"))

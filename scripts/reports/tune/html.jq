# `suritune tune` as one page with no script and no outside file. Every text goes through @html.
include "core/terminal";
include "reports/markup";
include "reports/tune/lines";

def css_percent: [0, ., 1] | sort[1] * 1000 | round / 10 | "\(.)%";
def bar($class): "<span class=\"bar \($class)\" style=\"width:\(css_percent)\"></span>";
def track(marks): "<span class=\"track\" aria-hidden=\"true\">\([marks] | add)</span>";
def chart_row($name; marks; $value): @html "<li><span>\($name)</span>" + track(marks) + @html "<span class=\"value\">\($value)</span></li>";
def pre(lines): [lines] | select(. != []) | @html "<pre>\(join("\n"))</pre>";
def plus_minus: split("+/- ") | join("\u00b1");
def quiet: @html "<p class=\"quiet\">\(.)</p>";

def tone: if .alerts_lost > 0 then "loses" elif .recommended | not then "idle" elif .trade_off then "trade" else "gains" end;

# Bars start at the baseline's speed. The band around it is what would not count as a gain.
def speed_chart:
  ([.floor, .noise] | max) as $band
  | ([.together | values | select(.names | length > 1) | . + {name: "recommended together", recommended: true}]
     + (.candidates | map(select(.speedup)) | sort_by(.trade_off, -.speedup)))
  | select(. != [])
  | ([1 - $band, (.[] | .speedup - .spread)] | min) as $low | ([1 + 2 * $band, (.[] | .speedup + .spread)] | max) as $high
  | def span($class; $from; $to):
      "<span class=\"\($class)\" style=\"left:\(($from - $low) / ($high - $low) | css_percent);width:\(($to - $from) / ($high - $low) | css_percent)\"></span>";
    "<h2>Speed against the baseline</h2><ul class=\"chart\">",
    (.[] | chart_row(.name + (if .alerts_lost > 0 then " (loses alerts)" elif .trade_off then " (trade-off)" else "" end);
       span("band"; 1 - $band; 1 + $band), span("bar \(tone)"; [1, .speedup] | min; [1, .speedup] | max),
       span("spread"; .speedup - .spread; .speedup + .spread), span("base"; 1; 1); factor | plus_minus)),
    "</ul>",
    ("The vertical line is the baseline. Inside the grey band, a difference is too small to count. Each thin line is the spread." | quiet);

def candidate:
  @html "<h3>\(.title) <span class=\"tag\">\(.name)</span></h3>",
  ([(select(.speedup) | ["Speed", (gain | plus_minus)]), (.gives_up | values | ["Gives up", .]), (.note | values | ["Note", .]), (logs_line | ["Records", .]),
    ["Alerts", if .alerts_lost > 0 then "Not recommended. \(.why_not)" else "None lost on this capture." end]] | definitions),
  (select(.alerts_lost > 0) | "<ul class=\"lost\">", (lost_lines | @html "<li>\(.)</li>"), "</ul>"),
  pre(changes);

def stages:
  select(. != []) | "<h3>By stage</h3><ul class=\"chart\">", (.[] | chart_row(.name; .share | bar("cpu"); .share | percent)), "</ul>";

def protocols:
  select(. != []) | (map(.bytes) | add) as $bytes
  | "<h3>By protocol</h3><ul class=\"chart\">",
    (.[] | (.bytes / $bytes) as $share | chart_row(.name; (.share | bar("cpu")), ($share | bar("bytes")); .share | percent)), "</ul>",
    ("The thick bar and the number are the share of the CPU time. The thin bar is the share of the bytes." | quiet);

def rules:
  select(.search) | "<h3>Costly rules</h3>",
  (.rules[] | "<ul class=\"chart\">" + chart_row("sid \(.sid)"; .share | bar("cpu"); .share | percent) + "</ul>",
   @html "<p>\(.message)</p>", (rule_reasons | quiet)),
  @html "<p>\(search_line)</p>";

def flows:
  select(. != []) | "<h3>Heaviest flows, by their share of the bytes</h3>",
  (.[] | "<ul class=\"chart\">" + chart_row(flow_service; .byte_share | bar("cpu"); .byte_share | percent) + "</ul>",
   @html "<details><summary>\(flow_name): \(.bytes | show_bytes) in \(.connections | counted("flow"))</summary>",
   (if .filter then ("This capture filter leaves it out:" | quiet), pre(.filter) else no_filter | quiet end), "</details>");

page("suritune tune: \(.host)"; $style;
  @html "<p class=\"quiet\">suritune tune: \(subject)</p><h1>\(answer | plus_minus)</h1>",
  (after_answer | @html "<p>\(.)</p>"),
  (select(.together) | pre(apply_command($saved; "")), (select($saved == "") | not_saved | quiet)),
  (other_findings | plus_minus | @html "<p>\(.)</p>"),
  (.notes[] | @html "<p class=\"note\">\(.)</p>"),
  speed_chart,
  (winners | select(. != []) | "<h2>Recommended</h2>", (.[] | candidate)),
  (trade_offs | select(. != []) | "<h2>Trade-offs</h2><p>These are never applied unless you name them.</p>",
   (.[] | candidate, (select(.recommended) | how_to_take($saved) | pre(.command | values), (.advice | values | @html "<p>\(.)</p>")))),
  ([.costs | (.stages | stages), (.protocols | protocols), rules, (.flows | flows)] | select(. != []) | "<h2>Where the time goes</h2>", .[]),
  (rejected | select(. != []) | "<h2>Tried, and not recommended</h2><div class=\"wide\">",
   (map([.name, ([.why_not, lost_lines] | join(" "))]) | definitions), "</div>"),
  ([not_tried] | select(. != []) | "<h2>Not tried</h2><div class=\"wide\">", definitions, "</div>"),
  "<h2>This run</h2>", ([run_figures] | definitions),
  (addresses_warning | quiet),
  footer($manual; "tune.html"))

# `suritune check` as one page: the audit, and in $facts the records of the layout and the funnel.
include "core/records";
include "core/terminal";
include "audit/finding";
include "audit/site";
include "reports/markup";
include "reports/reasons";
include "reports/picture";
include "reports/check/running-picture";
include "model/funnel";
include "reports/drops/lines";
include "diagnose/verdict";
include "reports/funnel-html";

def ids_with(condition): [.results[] | select(condition).id] | unique | length;

def headline:
  (.results | worst_by_id | [("fail", "warn", "unknown") as $verdict | map(select(.verdict == $verdict)) | length]) as [$fail, $warn, $unknown]
  | ids_with(.verdict == "waived") as $waived
  | [if $fail > 0 then $fail | counted("failure") elif .failed then "Fails because of --strict" else "No failure" end,
     ($warn | select(. > 0) | counted("warning")), ($unknown | select(. > 0) | "\(.) unknown"), ($waived | select(. > 0) | "\(.) waived")]
  | map("<span>\(.)</span>") | join(", ");

def about_sensor:
  [["Software", ([(.versions.kernel | values | "Linux \(.)"), (.instances[] | "Suricata \(.version // "of unknown version")"),
                  "suritune \(.versions.suritune)"] | join(", "))],
   (cpu_layout | ["CPU layout", .]),
   ["Interfaces", (.ports | map(.name + ([(.driver | values), (.speed | values | . * 1e6 | show_bit_rate)] | in_brackets))
               | if . == [] then "none found" else join(", ") end)],
   (select(.packets_per_second and .window) | ["Traffic", "\(.packets_per_second | show_packet_rate), measured over \(.window | show_span)"]),
   (.site |= if . and . != "/etc/suritune.conf" then short_path(1) else . end | site_summary | ["Site file", .]),
   (select(.strict) | ["Strict", "a required check also fails if its result is unknown"])]
  | definitions;

# A block is one thing to run. The commands of the steps share one; a command in the advice may be an alternative to them.
def fix_field:
  [.[].steps[].commands[]] as $of_steps | fix_lines | select(length > 0)
  | "<dt>Fix</dt>",
    (reduce .[] as $line ([]; if ($line | startswith("$ ") | not) then . + [$line]
                              elif (.[-1] | type == "array") and ([$line[2:], .[-1][0]] - $of_steps == []) then .[length - 1] += [$line[2:]] else . + [[$line[2:]]] end)
     | .[] | if type == "array" then @html "<dd><pre>\(join("\n"))</pre></dd>" else @html "<dd>\(.)</dd>" end);

def finding($reasons):
  .effects as $effects | .results
  | (.[0] | @html "<article class=\"\(.verdict)\"><h3>" + (.verdict | badge) + @html " \(.title) " + (.id | id_link($reasons)) + "</h3><dl>"),
    ([found_lines] | field("Found")),
    (map(.expected | select(. != "")) | distinct | field("Expected")),
    (map(.source | select(. != "")) | distinct | select(length > 0) | [join("; ")] | field("Read from")),
    ($effects | map(.id) | distinct | select(length > 0) | "<dt>Also causes</dt><dd>\(map(id_link($reasons)) | join(", "))</dd>"),
    ([. + $effects | fix_warning] | field("Caution")),
    (. + $effects | fix_field),
    (.[0].id | select($reasons.sections[.]) | @html "<dd><a href=\"#why-\(anchor)\">Why this matters</a></dd>"),
    "</dl></article>";

def findings($reasons):
  .strict as $strict
  | .results | map(select(is_finding or fails($strict)))
  | map(select(.caused_by and is_finding)) as $effects
  | map(select(.caused_by and is_finding | not)) | as_findings($effects)
  | if . == [] then "<p>No check failed or gave a warning.</p>" else .[] | finding($reasons) end;

def waivers($reasons):
  .results as $results | .waivers[]
  | . as {$id, $ids, $port, $state, $reason, $expires}
  | @html "<article><h3><span class=\"badge \(if $state == "used" then "waived" else "warn" end)\">\($state)</span> "
    + (if $ids then @html "\($id)" else $id | id_link($reasons) end) + (if $port then @html " on \($port)" else "" end) + "</h3><dl>",
    ([.reason] | field("Reason")),
    ([.expires // "never"] | field(if $state == "expired" then "Expired" else "Expires" end)),
    ([$results[] | select($state == "used" and IN(.id; ($ids // [$id])[]) and .waiver.reason == $reason and .waiver.expires == $expires)
      | "\(.waiver.verdict): \(if $ids then "\(.id): " else "" end)\(subject_prefix)\(.found)"] | field("Waived")),
    "</dl></article>";

# Text in a picture cannot wrap, so a phone gets one of its own.
def layout:
  running_layout
  | if .cpus == [] then "<p>The CPU topology could not be read.</p>"
    else "<div class=\"picture wide\">", picture(896), "</div><div class=\"picture narrow\">", picture(340), "</div>",
         "<p class=\"quiet\"><code>suritune plan --format svg</code> draws the layout that suritune recommends.</p>" end;

def loss($results):
  {funnel: (funnel | with_states($results; {fewest: $fewest}))}
  | ($results | map(select(.id == "drops.capture").verdict)) as $capture
  | (.funnel | loss_percent
     | if . == null then "<p>Suricata counted no packets, so the packet loss is unknown.</p>"
       elif . > 0 then @html "<p>\(show_percent) of packets were lost at the stages whose counters could be read. Run <code>suritune drops</code> to list the likely causes.</p>"
       elif any($results[]; .nature == "measured" and is_finding) or any($capture[]; . != "pass")
       then "<p>These counters show no loss during the measurement, but they do not prove that the sensor is healthy. Run <code>suritune drops</code> to see why.</p>"
       else "<p>No packet was lost at the stages whose counters could be read.</p>" end),
    funnel_table;

def all_results($reasons):
  .results | by_chapter
  | @html "<details\(if any(.verdict == "unknown") then " open" else "" end)><summary><b>\(.[0] | chapter)</b> "
    + @html "\(tally)</summary><ul class=\"results\">",
    (group_by([rank[0], .id])[]
     | "<li>\(.[0].verdict | badge)<div>\(.[0].id | id_link($reasons)) " + @html "\(.[0].title)"
       + ([found_lines | @html "<p class=\"quiet\">\(.)</p>"] | add) + "</div></li>"),
    "</ul></details>";

($facts | records) as $records
| (.strict as $strict | [.results[] | select(is_finding or fails($strict) or .waiver).id] | reasons($sections; $manual)) as $reasons
| ["findings", (select(.waivers // [] | length > 0) | "waivers"), "layout", "loss", "results", (select($reasons.sections != {}) | "reasons")] as $parts
| page("Audit of \(.host // "a sensor")"; $style;
    @html "<p class=\"quiet\">suritune check\(origin | if . == "" then . else ": " + . end)</p>", "<h1\(if .failed then " class=\"fail\"" else "" end)>\(headline)</h1>",
    about_sensor,
    (.notes[] | @html "<p class=\"note\">\(.)</p>"),
    "<nav>\($parts | map("<a href=\"#\(.)\">\(.[:1] | ascii_upcase)\(.[1:])</a>") | join(" "))</nav>",
    "<h2 id=\"findings\">Findings</h2>", findings($reasons),
    (select($parts | index(["waivers"])) | "<h2 id=\"waivers\">Waivers</h2>", waivers($reasons)),
    "<h2 id=\"layout\">CPUs of the workers and interrupts</h2>", ($records | layout),
    "<h2 id=\"loss\">Packet loss by stage</h2>", (.results as $results | $records | loss($results)),
    "<h2 id=\"results\">All results</h2>", all_results($reasons),
    ($reasons | reasons_section),
    footer($manual; "index.html"))

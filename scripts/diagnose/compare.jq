# The two sides of `suritune compare`, as its JSON document.
include "core/records";
include "core/terminal";

# Judged: loss grows far faster than load, so a quarter more is already another experiment.
def most_load_ratio: 1.25;

# A port's second reader is named by its process id, which a restart changes.
def without_pid: if index("@") then sub("@[0-9]+"; "@2") else . end;

# The verdicts of `drops` know where a file is cut off, so they stand.
def side($drops):
  records
  | {whole: (of_type("whole") | map({(.[0]): true}) | add),
     settings: (of_type("setting") | map({("\(.[0] | without_pid)\u001f\(.[1])"): (.[2] | ltrimstr(" ") | rtrimstr(" "))}) | add // {}),
     verdicts: (of_type("result") + ($drops.verdicts | map([.id, .subject, .verdict, .found]))
                | map({("\(.[0])\u001f\(.[1] | without_pid)"): {verdict: .[2], found: .[3]}}) | add // {})};

def pairs($old; $new):
  ($old + $new | keys_unsorted[]) as $key | select($old[$key] != $new[$key])
  | {key: ($key | split("\u001f")), before: $old[$key], after: $new[$key]};

# A setting that one side did not show has not changed, unless that side showed all of its group.
def settings($old; $new):
  [pairs($old.settings; $new.settings)
   | {subject: .key[0], key: .key[1], before, after}
   | .seen = ((.before != null or $old.whole[.subject]) and (.after != null or $new.whole[.subject]))]
  | sort_by(.subject, .key);

def verdicts($old; $new):
  def severity: {fail: 3, warn: 2, pass: 0, "n/a": 0, waived: 0}[. // "unknown"];
  [pairs($old.verdicts; $new.verdicts) | select(.before.verdict != .after.verdict)
   | {id: .key[0], subject: .key[1], before: .before.verdict, after: .after.verdict, found: (.after // .before).found}
   | [.before, .after | severity] as [$was, $is]
   | .change = (if $was == $is then "other" elif $was == null then (if $is > 0 then "worse" else "other" end)
                elif $is == null then "other" elif $is > $was then "worse" else "better" end)
   | select(.before and .after or ($was // 0) + ($is // 0) > 0)]
  | to_entries | sort_by({worse: 0, better: 1, other: 2}[.value.change], .key) | map(.value);

def load_warnings:
  def differs($key; show):
    map(.[$key]) | select(min > 0 and max > min * most_load_ratio) | "\(.[0] | show) before and \(.[1] | show) after";
  if any(.[]; (.packets_per_second // 0) == 0) then
    "No traffic was measured \([if (.[0].packets_per_second // 0) == 0 then "before" else empty end,
                               if (.[1].packets_per_second // 0) == 0 then "after" else empty end] | join(" or ")), so loss cannot be compared."
  else
    first(differs("packets_per_second"; show_packet_rate), differs("bits_per_second"; show_bit_rate))
    | "The loads differ too much to compare loss: \(.). Measure again at a similar load."
  end;

def doubt_warnings:
  ([.[0], "Before"], [.[1], "After"]) as [$side, $name]
  | $side | if .outcome == "unknown" then .summary else .doubts[] end | "\($name): \(.)";

def other_warnings:
  (select(all(.[]; .host) and .[0].host != .[1].host) | "These are two machines, \(.[0].host) and \(.[1].host)."),
  (select(all(.[]; .time) and .[0].source == .[1].source and .[0].time[:19] > .[1].time[:19])
   | "BEFORE was taken later than AFTER; were they given in the wrong order?"),
  (select(any(.[]; .source == "statistics")) | "Statistics contain no settings and no counters of the NIC or kernel. A log's loss is that of its last five minutes.");

[($before | side($drops[0])), ($after | side($drops[1]))] as [$old, $new]
| ($drops[0].source == $drops[1].source) as $alike
| settings($old; $new) as $settings
| [$drops | load_warnings, doubt_warnings] as $load_warnings
| ($drops | map({source, file, host, time, window, packets_per_second, bits_per_second, loss_percent, outcome, summary,
                 causes: (.causes | map({cause, title, subject, certainty}))})) as $sides
| {
    format: 1,
    failed: $drops[1].failed,
    damaged: any($drops[]; .damaged),
    before: $sides[0],
    after: $sides[1],
    comparable: ($load_warnings == []),
    warnings: ($load_warnings + [$drops | other_warnings]),
    settings: ($settings | map(select(.seen) | del(.seen))),
    settings_unseen: (if $alike then $settings | map(select(.seen | not) | {subject, key}) else [] end),
    verdicts: (verdicts($old; $new) | map(select($alike or .before and .after))),
    # Only an inline sensor forwards, so a side may lack a stage.
    funnel: ($drops | map(.funnel) | . as $funnels | max_by(length)
             | map(.stage as $stage
                   | ($funnels | map(map(select(.stage == $stage))[0] | {packets_in, lost, percent, seconds})) as [$was, $is]
                   | {stage, title, before: $was, after: $is}))
  }

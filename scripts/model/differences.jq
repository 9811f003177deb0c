# Why a stage's count is not what the stage before it passed on. The records `between` of model/funnel.sh give the
# reasons that the counts do not show.
include "core/terminal";

# Both judged. Two windows a few seconds apart see about the same rate, and a few packets say nothing about a rate.
def steady_share: 0.25;
def fewest_unexplained: 1000;

def lacks_counts: any(.parts[]; .packets_in == null);

# On a step: a stage, the one before it, and the packets that it has more. The reasons that fit its sign.
def standing_reasons($between):
  def noted($reason): select(any($between[]; . == $reason)) | $reason;
  .stage.stage as $name
  | (if .packets < 0 then (.stage | lacks_counts) or $name == "capture-ring" and any(.before.parts[]; .packets_in and .lost == null)
     else (.before | lacks_counts) or $name == "capture-ring" and any($between[]; . == "unavailable") end
     | select(.) | "unavailable"),
    if $name == "backlog" then select(.packets > 0) | noted("uncounted-backlog")
    elif $name == "capture-ring" and .packets < 0 then noted("filter"), noted("xdp")
    elif $name == "capture-ring" then noted("readers"), noted("pooled"), (select((.before.lost // 0) != 0) | "shared-backlog")
    elif $name == "memcaps" then select(.packets > 0) | noted("unselected")
    elif $name == "reassembly" then "tcp-only"
    elif $name == "forwarding" then "all-protocols"
    else empty end;

# Suricata's counters are never read at the same moments as the kernel's. Its workers copy the capture's counts once
# a second, so that much traffic can lie between those and the decoder's.
def timing_reasons($explained):
  def unexplained($expected; $share):
    ((.stage.packets_in | tonumber) - $expected | fabs) as $off
    | select(($explained | not) and $off >= fewest_unexplained and $off > $expected * $share) | "unexplained";
  if .stage.stage == "capture-ring" then
    "window", unexplained(.passed * (if .stage.seconds and (.before.seconds // 0) > 0 then .stage.seconds / .before.seconds else 1 end); steady_share)
  elif $explained then empty
  elif .stage.stage == "memcaps" then first(unexplained(.passed; [1 / ([.stage.seconds // 100, 1] | max), 0.01] | max), "in-flight")
  else "unexplained" end;

def reason_text($reason):
  ([.before.seconds, .stage.seconds | values | show_span] | unique) as $spans
  | {window: ((if ($spans | length) == 2 then "Suricata's counters cover \(.stage.seconds | show_span) and the kernel's cover \(.before.seconds | show_span)"
               else "Suricata's counters and the kernel's were read at different times" end) + ", so compare the percentages."),
     filter: "A capture filter removes packets before Suricata counts them.",
     xdp: "An XDP program or eBPF bypass can remove packets before Suricata counts them.",
     readers: "Several captures read the same interface, and each counts its packets.",
     pooled: "Suricata reports one total for all its interfaces, including those that are not in this report.",
     unselected: "This stage counts all of Suricata's interfaces, including those that are not in this report.",
     "shared-backlog": "The backlog's drops are those of all interfaces, so some may not be capture traffic.",
     "uncounted-backlog": "This kind of interface does not count the packets that the backlog drops. They are added here.",
     unavailable: "A counter of this stage or the previous stage is not available.",
     "in-flight": "Packets wait in the ring before they are decoded, and the two counters are updated at different times.",
     "tcp-only": "This stage counts only TCP packets (decoder.tcp).",
     "all-protocols": "This stage counts packets of all protocols, whether or not they were inspected.",
     unexplained: "Timing alone does not explain a difference of this size at a steady packet rate. Measure again over a longer time. If the difference remains, packets are added or dropped where no counter shows it."}[$reason];

def difference($between):
  [standing_reasons($between)] as $standing
  | ($standing + [timing_reasons($standing != [])]) as $reasons
  | (.packets | fabs) as $size
  | {packets, previous_stage: .before.stage, reasons: $reasons,
     explanation: (["\($size | show_count) \(if .packets > 0 then "more" else "fewer" end) packet\(if $size == 1 then "" else "s" end)"
                    + " than the \(.passed | show_count) that left the previous stage.", reason_text($reasons[])] | join(" "))};

# On a funnel. `difference` is null where the counts add up, and where there are not two counts to compare.
def with_differences($between):
  . as $stages
  | [range(length) as $at
     | $stages[$at]
     | .difference = (first(
         select(.packets_in) | {stage: ., before: ($stages[:$at] | map(select(.packets_in))[-1] | values)}
         | .passed = (.before.packets_in | tonumber) - (.before.lost // 0 | tonumber)
         | .packets = (.stage.packets_in | tonumber) - .passed
         | select(.packets != 0) | difference($between)) // null)];

# The heaviest flows of a survey, each with its filter, and one filter for the heavy ones together.
# $matched has the packets that each flow's filter matched in the capture, or is empty where all of them match.
include "tune/capture-filters";

# A smaller share of the bytes is not worth a blind spot. Our estimate.
def heavy_share: 0.05;

[.flows | to_entries[] | ($matched[.key] // .value.packets) as $packets | .value
 | .filter = if .match and $packets * 2 > .packets then "not (\(.match))" else null end]
| map(select(.filter and .byte_share >= heavy_share)) as $heavy
| {flows: map(del(.match, .tags))}
  + if $heavy == [] then {} else
      {filter: "not (\($heavy | together))",
       gives_up: ("Suricata no longer sees, inspects or logs any traffic "
                  + ($heavy | map("between \(.client) and \(.server) on \(.protocol)\(if .port then " port \(.port)" else "" end)")
                     | join(", or ")) + ".")}
    end

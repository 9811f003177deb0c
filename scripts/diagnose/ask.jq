# The one or two commands whose output would decide what the evidence does not.
include "core/records";

# The sources in data/facts.tsv that a paste can hold, the most telling first. Each is of no use once `kinds` were read.
def pastable:
  [{source: "stats.log", kinds: ["statistics"], command: "tail -n 400 /var/log/suricata/stats.log",
    shows: "whether packets arrive, and where they are lost"},
   {source: "suricata.log", kinds: ["suricata-log"], command: "tail -n 100 /var/log/suricata/suricata.log",
    shows: "how Suricata started, and which rules it loaded"},
   {source: "top -H", kinds: ["top"], command: "top -H -b -n 2 -w 200 -p \"$(pgrep -d, Suricata-Main)\"",
    shows: "how busy each worker is"},
   {source: "--dump-config", kinds: ["yaml", "dump-config"], command: "suricata --dump-config", shows: "the active settings"}];

def on_the_sensor: {command: "sudo suritune diagnose", shows: "the NIC, the kernel and the workers too, where you run it on the sensor"};

# From the text of data/facts.tsv: the source of each TABLE.name.
def sources: [split("\n")[] | split("\t") | select(length > 6) | {("\(.[0]).\(.[1] | split(" ")[])"): .[6]}] | add;

# On the document of `drops`. A cause's own questions come first. Then come the sources of the facts that are absent:
# those that would tell why the first cause happens, or with no cause, any.
def questions($records; $schema; $kinds; $outcome):
  def unread: pastable[] | select(.kinds - $kinds == .kinds);
  def asked($cause): $records | of_type("ask")[] | select(.[0] == $cause) | {command: .[1], shows: .[2]};
  def lacking(causes):
    [causes] as $causes | ($schema | sources) as $source
    | [$records | of_type("lacks")[] | select(.[0] as $cause | any($causes[]; . == $cause)) | $source[.[1]] | values] as $lacked
    | unread | select(.source as $name | any($lacked[]; contains($name)));
  ($records | of_type("kind")) as $all | .causes[0] as $first | (.source == "statistics") as $files
  | [if $first then
       asked(.causes[].cause), (select($files) | lacking($all[] | select(any(.[7] | split(" ")[]; . == $first.cause))[0])),
       (select($files and $first.certainty == "possible") | on_the_sensor)
     elif $outcome == "undecided" then
       ($records | of_type("ask")[] | {command: .[1], shows: .[2]}),
       (select($files) | (select(.doubts != []) | pastable[0] | .shows = "whole records, from a time when traffic flows"),
                         (unread | select(.source | endswith(".log"))), lacking($all[][0]), on_the_sensor)
     else empty end]
  | reduce .[] as $next ([]; if any(.[]; .command == $next.command) then . else . + [$next] end) | .[:2];

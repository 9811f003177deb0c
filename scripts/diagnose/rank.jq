# Turns findings into causes, and ranks them. It judges nothing: a cause exists only where a check warns or fails.
include "core/records";
include "model/funnel";

# By cause: its title, how sure its evidence makes it, and the stage whose loss it explains. One that no
# counter measures has the share of traffic that it typically spoils, in percent, for ranking alone.
def kinds: {
  "no-suricata": ["Suricata is not capturing", "certain", 100],
  "no-traffic": ["No traffic reaches the sensor", "certain", 100],
  "link": ["The port does not receive everything", "certain", 100],
  "bond": ["The bond discards what a member receives", "likely", 50],
  "not-reading": ["Suricata is not reading its packets", "certain", 100],
  "restarted": ["Suricata ended or restarted", "certain", 100],
  "one-way": ["The feed carries one direction only", "likely", 50],
  "upstream": ["Packets are lost before they reach the sensor", "likely", "feed"],
  "damaged-frames": ["Frames arrive damaged", "certain", "card"],
  "oversize": ["Frames are longer than the MTU", "certain", "card"],
  "card-overflow": ["The card's own buffer overflows", "certain", "card"],
  "cloud-quota": ["The cloud's network quota is exceeded", "certain", "card"],
  "receive-ring": ["The host empties the card's ring too slowly", "certain", "receive-ring"],
  "backlog": ["The kernel's backlog overflows", "certain", "backlog"],
  "softirq-budget": ["The softirq budget runs out", "possible", "receive-ring"],
  "quota": ["A CPU quota stops the workers", "likely", "capture-ring"],
  "swap": ["The workers wait for swapped pages", "likely", "capture-ring"],
  "steal": ["The hypervisor takes the CPUs away", "likely", "capture-ring"],
  "crowded": ["The workers wait for a CPU", "likely", "capture-ring"],
  "saturated": ["Every worker is saturated", "certain", "capture-ring"],
  "elephant": ["One worker gets too much: a large flow, a tunnel or poor spread", "likely", "capture-ring"],
  "bursts": ["Bursts overrun a small AF_PACKET ring", "likely", "capture-ring"],
  "periodic": ["Something on a timer holds the workers up", "likely", "capture-ring"],
  "stall": ["Something pauses the workers", "possible", "capture-ring"],
  "overflow": ["The AF_PACKET rings overflow", "certain", "capture-ring"],
  "past-overflow": ["The AF_PACKET rings overflowed for a while", "certain", 0],
  "flow-memcap": ["The flow table is full", "certain", "memcaps"],
  "stream-memcap": ["There is no memory for new TCP sessions", "certain", "memcaps"],
  "reassembly-memcap": ["There is no memory to reassemble TCP streams", "certain", "reassembly"],
  "reassembly-limit": ["TCP streams have too many holes to be reassembled", "likely", "reassembly"],
  "fragment-pool": ["There is no room for IP fragments", "certain", "memcaps"],
  "memcap": ["A memcap is reached", "certain", 0],
  "truncation": ["Packets are cut short", "certain", 1],
  "checksums": ["TCP checksums are bad", "certain", "reassembly"],
  "wrong-thread": ["Flows move between workers", "certain", 1],
  "undecoded": ["Packets cannot be decoded", "certain", 1],
  "parser-errors": ["A protocol's parser gives up on many flows", "certain", 0],
  "blocked-midstream": ["Flows whose handshake was missed are blocked", "certain", "forwarding"],
  "blocked-app-layer": ["Flows that a parser gives up on are blocked", "certain", "forwarding"],
  "blocked-invalid": ["Packets that do not fit their TCP session are blocked", "certain", "forwarding"],
  "blocked-flows": ["An exception policy blocks whole flows", "likely", "forwarding"],
  "blocked-memcap": ["Packets are blocked at a memcap", "certain", "forwarding"],
  "blocked-error": ["Packets that the capture delivers badly are blocked", "certain", "forwarding"],
  "unsent": ["Packets cannot be sent on to the other port", "certain", "forwarding"],
  "alert-queue": ["Alerts are thrown away, as one packet raises too many", "certain", 0],
  "rule-scripts": ["The Lua scripts of rules fail", "certain", 0],
  "log-disk-full": ["The log disk is full, so alerts are lost", "certain", 100],
  "log-disk-filling": ["The log disk is running out of room", "likely", 0],
  "log-deleted": ["Suricata writes to a log that was deleted", "certain", 1],
  "file-store": ["Extracted files cannot be written", "certain", 0],
  "asymmetric-hash": ["The card's hash parts or crowds flows", "possible", 50],
  "fanout": ["The fanout does not keep each flow on a worker of its own", "likely", 50],
  "split-feed": ["A flow's two directions arrive apart", "likely", 50],
  "vlan": ["A flow's two directions carry different VLAN tags", "likely", 50]
};

# A check that tells several causes apart names the one it found, with `symptom`.
def usual_cause: {
  "drops.traffic": "not-reading", "drops.nic-errors": "damaged-frames", "drops.nic-overflow": "card-overflow",
  "drops.softnet": "softirq-budget", "drops.capture": (if .verdict == "fail" then "overflow" else "past-overflow" end),
  "drops.balance": "elephant", "drops.memcaps": "memcap", "drops.truncation": "checksums",
  "drops.wrong-thread": "wrong-thread", "drops.gaps": "upstream"
}[.id];

def silent_fault: select(.verdict == "fail" or .id == "suricata.vlan") | {
  "suricata.running": "no-suricata", "nic.link": "link", "nic.bond": "bond", "nic.rss-key": "asymmetric-hash",
  "suricata.cluster-type": "fanout", "nic.split-feed": "split-feed", "suricata.vlan": "vlan"
}[.id] | values;

# drops.memcaps names the cap.
def by_name:
  if kinds[.] then . else
    {"flow.memcap": "flow-memcap", "stream.memcap": "stream-memcap", "stream.reassembly.memcap": "reassembly-memcap",
     "defrag.memcap": "fragment-pool", "defrag.max-frags": "fragment-pool"}[.] // "memcap"
  end;

def as_cause($symptoms):
  . as $result
  | (first($symptoms[] | select(.[0] == $result.id and .[1] == $result.subject)) // []) as $symptom
  | (($symptom[2] | values | by_name)
     // (.id | select(startswith("overflow.")) | ltrimstr("overflow.")) // usual_cause // silent_fault) as $cause
  | . + {cause: $cause, certainty: (($symptom[3] | values | or_null) // kinds[$cause][1]), evidence: [.found], fix: ([.] | fix_lines)};

# Removes the causes that `effect` selects, and adds their evidence to each cause that `explains` them.
def fold(effect; explains; change):
  reduce (.[] | select(effect)) as $effect (.;
    def is_root: . != $effect and ([., $effect] | explains);
    if any(.[]; is_root) then map(select([.id, .subject] != [$effect.id, $effect.subject])
                                  | if is_root then .evidence += $effect.evidence | change else . end)
    else . end);

def same_subject: .[0].subject == .[1].subject;
# What is wrong with one port explains nothing on another, unless they are captured together.
def on_same_path:
  any(.[].subject; . == "machine" or startswith("suricata")) or (.[0].captures - (.[0].captures - .[1].captures)) != [];
def names_as_cause: .[0].id as $root | any(.[1].causes[]; . == $root) and on_same_path;
def of_overflow: .id | startswith("overflow.");

# A period turns an unexplained overflow into a suspect.
def with_period($run):
  if $run.period_seconds and (.cause | . == "overflow" or . == "past-overflow" or . == "stall") then
    . + {cause: "periodic", certainty: "likely",
         evidence: (["\($run.spikes) spikes of loss came \($run.period_seconds) s apart"] + .evidence),
         fix: ["Find what runs every \($run.period_seconds) s: a rule reload, log rotation, a cron job or timer, or a backup or scan across the link. Move it off the workers' CPUs, or lengthen ring-size to ride it out."]}
  else . end;

def folded:
  fold(.cause == "fanout"; .[0].cause == "asymmetric-hash" and names_as_cause; .certainty = "certain")
  | fold(.id | . == "drops.gaps" or . == "drops.wrong-thread" or . == "drops.traffic";
         names_as_cause and (.[0] | [silent_fault] != [] or .cause == "one-way");
         if .certainty == "possible" then .certainty = "likely" else . end)
  | fold(.cause == "blocked-memcap"; same_subject and .[0].id == "drops.memcaps"; .)
  | fold(.id == "drops.balance"; same_subject and .[0].id == "overflow.elephant"; .certainty = "certain")
  | fold(.cause == "overflow"; same_subject and .[0].id == "drops.balance"; .);

# drops.capture ends its finding with the evidence for the likeliest cause, and each cause has its own.
def share_overflow:
  . as $all
  | map(. as $cause
        | if of_overflow then
            .evidence += [$all[] | select(.id == "drops.capture" and .subject == $cause.subject) | .found | split(": ")[0]]
          elif .cause == "overflow" and any($all[]; of_overflow and .subject == $cause.subject) then empty
          else . end);

# Neither the machine's counters nor the workers' load are in Suricata's statistics.
def from_statistics:
  .evidence |= map(swap(" ago"; " before the run's last record"))
  | if .cause == "upstream" then
    .certainty = "possible" | .title = "Packets are lost before Suricata's rings: in the feed, the card or the kernel"
    | .evidence |= map(swap("on this sensor"; "in Suricata"))
    | .fix = ["Run 'suritune drops' on the sensor, to rule out its card and kernel."] + .fix
  elif .cause == "overflow" or .cause == "past-overflow" then
    .fix = ["Run 'suritune drops' on the sensor while it is dropping, or watch 'top -H'. If every worker is near 100%, add workers or remove rules. If one is, find its large flow. If none is, raise ring-size."]
  else . end;

# A required setting that is wrong, and that the cause names as a possible root, is mended first.
def with_related($findings):
  . as $cause
  | [.causes[] as $id | $findings[] | select(.id == $id and (.id | startswith("drops.") | not))
     | select([., $cause] | on_same_path)] as $related
  | .related = ($related | map({id, subject, verdict, found}))
  | (first($related[] | select(.verdict == "fail" and $cause.steps == []) | [.] | fix_lines) // .fix) as $fix
  | .fix = $fix;

def weight($funnel):
  def stage($name): $funnel[] | select(.stage == $name);
  .subject as $subject
  | kinds[.cause][2]
  | if type == "number" then .
    elif . == "feed" then percent(stage("feed").signs.gaps // 0; stage("memcaps").packets_in // 0)
    else stage(.) | first(.parts[] | select(.subject == $subject)) // . | .percent end
  | . // 0;

def may_be_harmless: .certainty == "possible" and .cause != "stall" and .cause != "upstream";

# On the document so far. Causes go by the share of packets that they cost, and what may cost none comes last.
def causes($results; $symptoms; $captures):
  . as $document
  | ($results | map(select(is_finding) | .captures = ($captures[.subject] // []) + [.subject])) as $findings
  | (.runs | map(select(.percent)) | last) as $run
  | $findings | map(as_cause($symptoms)) | share_overflow | folded
  | map(with_period($run) | if $document.source == "statistics" then from_statistics else . end | with_related($findings))
  # An uneven spread costs nothing until a ring overflows.
  | map(if .id == "drops.balance" and (.evidence | length) == 1 then .certainty = "possible" else . end)
  | to_entries | sort_by([(.value | may_be_harmless), -(.value | weight($document.funnel)), (.value | of_overflow | not), .key])
  | map(.value | {
      cause, title: (.title as $own | if .cause == "upstream" and .certainty == "possible" then $own else kinds[.cause][0] end),
      subject, certainty, stage: (kinds[.cause][2] | if type == "string" then . else null end), evidence,
      fix: (.fix | map(ltrimstr("$ ")) | join("\n")), commands: (.fix | map(select(startswith("$ ")) | .[2:])),
      id: (if of_overflow then "drops.capture" else .id end), related});

# What the operator must know of a vetted result, a line each.
(select(.judged | not) | "tune had too little traffic or time, so its result recommends nothing."),
(select(.judged and all(.candidates[]; .trade_off)) | "tune recommends no setting that inspects as much."),
(.candidates[] | .name as $name
 | (.note, .gives_up | values | "\($name): \(.)"),
   (select(.alerts_lost != 0) | "\($name) lost alerts on the capture, which --accept-lost-alerts accepts."),
   (($name | capture("^no-rule-(?<sid>[0-9]+)$") | "add the line \(.sid) to suricata-update's disable.conf, run suricata-update, and reload the rules."),
    (.filter | values | "add this to the bpf-filter of each interface, with 'and' if it has one, and restart Suricata: \(.)")
    | "\($name) is left to you: \(.)"))

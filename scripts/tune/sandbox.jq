# From the operator's configuration, the settings under which a Suricata writes only in its own folder and contacts nobody.
# Logs stay on, as plain files, since their cost is measured. Gives `settings`, `datasets` (each copy and its original),
# `filter` (the capture filter in force, which is applied as the capture is copied) and `notes`.
include "parse/output-keys";

def writes_one_file:
  ["fast", "eve-log", "http-log", "tls-log", "alert-debug", "stats", "tcp-data", "http-body-data"] | map({(.): true}) | add;

# `guard.awk` knows a log by the start of its name.
def confined($values):
  .key as $key | .name as $kind
  | if writes_one_file[$kind] then {filetype: "regular", filename: "\($kind).\($key | split(".")[1]).log"}
    elif $kind == "file-store" then {dir: "files"}
    elif $kind == "tls-store" then {"certs-log-dir": "."}
    else {enabled: "no"} end
  | with_entries(.key |= "\($key).\(.)");

# As in rules.awk, since a rule and the YAML may name one file.
def private_name: "suritune-" + gsub("/"; "%");

. as $values
| [enabled_outputs($values)] as $outputs
| ($outputs | map(confined($values)) | add // {}) as $confined
| "outputs.\([keys[] | capture("^outputs\\.(?<at>[0-9]+)").at | tonumber] | max // -1 | . + 1)" as $guard
| [keys[] | select(test("^datasets\\.[^.]+\\.state$"))] as $states
| ([to_entries[] | select(.key | test("^[a-z-]+\\.[0-9]+\\.bpf-filter$")).value] | unique) as $filters
| {
    settings: ({
      # A key with no dot replaces its whole section.
      "run-as": null, "pid-file": null, profiling: null,
      logging: {"default-log-level": "notice", outputs: [{console: {enabled: "yes"}}]},
      "unix-command": {enabled: "yes"},
      "coredump.max-dump": "0",
      "security.landlock.enabled": "no",
      "threading.set-cpu-affinity": "no",
      "default-data-dir": $data,
      "detect.sgh-mpm-caching": "no",
      # Chunks of random size would make two runs differ in their alerts.
      "stream.reassembly.randomize-chunk-size": "no",
      "app-layer.protocols.http.libhtp.default-config.randomize-inspection-sizes": "no",
      # The guard has its own log of alerts, whatever the operator's are.
      ($guard): "fast", "\($guard).fast.enabled": "yes", "\($guard).fast.filename": "guard"
    } + $confined + ($states | map({(.): ($values[.] | private_name)}) | add // {})
      + if $values["bpf-filter"] then {"bpf-filter": ""} else {} end),
    datasets: ($states | map($values[.] | "\(private_name)\t\(.)")),
    filter: ($values["bpf-filter"] // ($filters | select(length == 1)[0]) // ""),
    notes: [$outputs[]
      | if $confined[.key + ".enabled"] then "The \(.name) output was off in these runs, so its cost is not counted."
        else $values[.key + ".filetype"] // "regular" | select(. != "regular")
          | "Logs that go to \(.) were written to a file in these runs, which may cost less." end] | unique
  }

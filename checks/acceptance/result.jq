# The result of `make acceptance`. It holds no text of the audits, and no port's name, which can hold an address.
include "core/records";

def flag: if . == "" then null else . == "yes" end;

def verdict($audit; $id):
  [("fail", "warn", "unknown", "pass", "waived", "n/a") as $verdict
   | $audit[].results[] | select(.id == $id and .verdict == $verdict) | $verdict][0];

records
| values_of_type("machine") as $machine
| values_of_type("port") as $port
| (of_type("test") | map({name: .[0], passed: (.[1] | flag)})) as $tests
| {
    format: 1,
    date: $start[0].time[:10],
    virtual: ($machine.virtual | flag),
    machine: {
      vendor: ($machine.vendor | or_null), product: ($machine.product | or_null), cpu: ($machine.cpu_model | or_null),
      sockets: ($machine.topology_sockets | split(" ") | length), cores: ($machine.topology_cores | number_or_null)},
    card: {
      virtual: ($port.virtual | flag), driver: ($port.driver | or_null), driver_version: ($port.driver_version | or_null),
      firmware: ($port.firmware | or_null), pci_id: ($port.pci_id | or_null), speed: ($port.speed | number_or_null),
      queues: ($port.queues | number_or_null)},
    versions: $start[0].versions,
    passed: ($tests | map(select(.passed)) | length),
    failed: ($tests | map(select(.passed | not)) | length),
    tests: $tests,
    verdicts: ($start[0].results | map(.id as $id
      | {($id): {start: verdict($start; $id), broken: verdict($broken; $id), applied: verdict($applied; $id)}}) | add)
  }

# The `sizing` of a plan, from the records of plan/capacity.sh. docs/sizing.rst explains the method.
include "core/records";

# All three are our estimates. Workers that are busier than this at the peak have no room for bursts and uneven flows.
def busy_percent: 70;
# tune reads a file. Live, the kernel also receives each packet and copies it to the ring.
def live_percent: 25;
# What a second worker on a core adds to the first.
def smt_percent: 25;

def ceiling: . - 1e-9 | -(-. | floor);
# As how many workers, each alone on a core, these count.
def worth($cores; $workers): $cores + ($workers - $cores) * smt_percent / 100;

# Bits per second for one worker alone on a core.
def published($table):
  [$table | split("\n")[] | split("\t") | select(.[1] // "" | test("^[0-9]+$")) | .[1:4] | map(tonumber) | .[0] * 1e6 / worth(.[1]; .[2])]
  | {basis: "published", fastest: max, slowest: min};

# Each trade-off was measured against the baseline, and not with the rest. So only the largest gain counts.
def measured:
  select(.judged and .baseline.cpu_per_packet and .baseline.packets and .baseline.bytes)
  | ([.speedup, (.candidates[] | select(.trade_off).speedup)] | max) as $speedup
  | .baseline | (8 * .bytes / .packets / .cpu_per_packet * $speedup / (1 + live_percent / 100)) as $bits
  | {basis: "tune", fastest: $bits, slowest: $bits, speedup: $speedup, packet_bytes: (.bytes / .packets | round), cpu_per_packet};

def sizing($table; $tuned):
  (of_type("capacity") | map(map(tonumber) | {rate: .[0], workers: .[1], cores: .[2]})) as $captures
  | if $captures == [] then null else
    of_type("capacity-machine")[0] as [$smt, $cpu_model, $ram, $fit]
    | (of_type("capacity-memory")[0] | map(tonumber)) as [$buffers, $rules]
    | (first($tuned | values | measured) // published($table)) as $worker
    | ([($smt | tonumber), 2] | min) as $threads
    | ($worker.slowest * busy_percent / 100) as $safe
    | def cores($bits): $captures | map(.rate / $bits / worth(1; $threads) | ceiling) | add;
      def carried($bits): $captures | map(worth(.cores; .workers) * $bits | round) | min;
      (($buffers + 2 * ([$rules, $tuned.baseline.memory_bytes] | max)) * 100 / ($fit | tonumber) | ceiling) as $memory
    | {
        rate: ($captures | map(.rate) | add), basis: $worker.basis,
        workers_least: (cores($worker.fastest) * $threads), workers_most: (cores($safe) * $threads),
        cores_least: cores($worker.fastest), cores_most: cores($safe),
        workers: ($captures | map(.workers) | add), cores: ($captures | map(.cores) | add),
        cpus: ($captures[0].rate | if . <= carried($safe) then "enough" elif . <= carried($worker.fastest) then "doubtful" else "short" end),
        memory_bytes: $memory, ram_bytes: ($ram | number_or_null),
        memory: (if $ram == "" then "unknown" elif $memory <= ($ram | tonumber) then "enough" else "short" end),
        worker_bits_least: ($worker.slowest | floor), worker_bits_most: ($worker.fastest | floor),
        cpu_per_packet: $worker.cpu_per_packet, packet_bytes: $worker.packet_bytes, speedup: $worker.speedup,
        other_cpu: ($tuned.baseline.cpu_model | if $worker.basis == "tune" and . != $cpu_model then . else null end),
        busy_percent: busy_percent, live_percent: live_percent, smt_percent: smt_percent
      } end;

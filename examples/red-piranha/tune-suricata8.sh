#!/usr/bin/env bash
# Tunes a sensor for Suricata, in the symmetric-rss profile: chosen with --profile.
# Made by 'suritune plan'; it needs no suritune. It skips each step that is already set.
#
# It resets the link of ens2f1, ens6f1, which loses some seconds of traffic.
# It restarts nothing and does not change the kernel command line. Settings of the kernel and the NICs last until a reboot.
# DRY_RUN=yes shows what it would do. UNDO=yes undoes its changes; with IFACE=PORT, only those on that interface.
# It refuses to reset an interface that Suricata uses, and then names the word that ALLOW needs.
# Exit status: 0 all is set, 1 a step failed, 2 it changed nothing, 3 you must do or check the rest.
# Note: The settings of ens2f1 and ens6f1 cannot be read; those of a fresh install were assumed.
# Note: suricata.bypass: Rules will see only the first 1 MiB of a TCP flow, so an attack later in the flow is
# missed. To bypass only encrypted flows, use suricata.encrypted-bypass.
# Note: suricata.xdp: Other programs on ens2f1, such as tcpdump, will not see the packets of a bypassed flow.
# Each start and stop of Suricata can reset the link. Make sure that /usr/lib/suricata/ebpf/xdp_filter.bpf
# exists. libbpf 1 cannot load the filter of Suricata 7.0.10.
# Note: suricata.xdp: Other programs on ens6f1, such as tcpdump, will not see the packets of a bypassed flow.
# Each start and stop of Suricata can reset the link. Make sure that /usr/lib/suricata/ebpf/xdp_filter.bpf
# exists. libbpf 1 cannot load the filter of Suricata 7.0.10.
# Note: The site file is site.conf; trade-offs suricata.bypass suricata.xdp.
set -u -o pipefail
shopt -s extglob
export LC_ALL=C
DRY_RUN=${DRY_RUN-}
NAME=plan-108759583
ALLOW=${ALLOW-} SAVED=${SAVED:-/var/lib/suritune-examples/saved}

main() {
  need_root
  need_port ens2f1
  need_port ens6f1
  ethtool_shows -l ens2f1 Combined 34 2>/dev/null || guard_reset ens2f1
  ethtool_shows -l ens6f1 Combined 34 2>/dev/null || guard_reset ens6f1
  offloads_are ens2f1 generic-receive-offload off tcp-segmentation-offload off generic-segmentation-offload off scatter-gather off rx-checksumming off tx-checksumming off 2>/dev/null || guard_reset ens2f1
  offloads_are ens6f1 generic-receive-offload off tcp-segmentation-offload off generic-segmentation-offload off scatter-gather off rx-checksumming off tx-checksumming off 2>/dev/null || guard_reset ens6f1
  offloads_are ens2f1 rx-vlan-offload off 2>/dev/null || guard_reset ens2f1
  offloads_are ens6f1 rx-vlan-offload off 2>/dev/null || guard_reset ens6f1
  ethtool_shows --show-priv-flags ens2f1 flow-director-atr off 2>/dev/null || guard_reset ens2f1
  ethtool_shows --show-priv-flags ens6f1 flow-director-atr off 2>/dev/null || guard_reset ens6f1
  ring_is_near ens2f1 1024 2>/dev/null || guard_reset ens2f1
  ring_is_near ens6f1 1024 2>/dev/null || guard_reset ens6f1
  ethtool_shows -a ens2f1 RX off TX off 2>/dev/null || guard_reset ens2f1
  ethtool_shows -a ens6f1 RX off TX off 2>/dev/null || guard_reset ens6f1
  ethtool_shows -c ens2f1 'Adaptive RX' off rx-usecs 100 2>/dev/null || guard_reset ens2f1
  ethtool_shows -c ens6f1 'Adaptive RX' off rx-usecs 100 2>/dev/null || guard_reset ens6f1
  rss_is ens2f1 hkey "$(symmetric_key ens2f1)" equal 34 2>/dev/null || guard_reset ens2f1
  rss_is ens6f1 hkey "$(symmetric_key ens6f1)" equal 34 2>/dev/null || guard_reset ens6f1
  includes /etc/suricata/suricata.yaml suritune-be16d926.yaml ||
    consent half-profile "A reboot keeps Suricata's fanout and loses the queues that it needs. Use 'suritune apply', or run this script at each boot, before Suricata"
  save_ports ens2f1 ens6f1
  try_keys ens2f1 "$(symmetric_key ens2f1)" ens6f1 "$(symmetric_key ens6f1)"

  step "isolation.irqbalance, ens2f1: Stop irqbalance and TuneD from moving capture IRQs"
  if unmet service_is irqbalance active no enabled no; then
    service_is irqbalance active no || save service irqbalance active yes no
    service_is irqbalance enabled no || save service irqbalance enabled yes no
    systemctl disable --now irqbalance
  fi

  step "isolation.kernel-threads: Keep RCU threads and workqueues off the capture CPUs"
  write_files /sys/devices/virtual/workqueue/cpumask 400010,00040001

  step "nic.silent, ens2f1: Turn ARP and IPv6 off on the capture interface, part 1 of 2"
  write_files /proc/sys/net/ipv6/conf/ens2f1/disable_ipv6 1

  step "nic.silent, ens6f1: Turn ARP and IPv6 off on the capture interface, part 1 of 2"
  write_files /proc/sys/net/ipv6/conf/ens6f1/disable_ipv6 1

  step "nic.silent, ens2f1: Turn ARP and IPv6 off on the capture interface, part 2 of 2"
  if unmet link_shows ens2f1 NOARP; then
    ip link set dev ens2f1 arp off
  fi

  step "nic.silent, ens6f1: Turn ARP and IPv6 off on the capture interface, part 2 of 2"
  if unmet link_shows ens6f1 NOARP; then
    ip link set dev ens6f1 arp off
  fi

  step "nic.queues, ens2f1: Set the number of RX queues (ethtool -L) (resets the link), part 1 of 2"
  if unmet ethtool_shows -l ens2f1 Combined 34; then
    set_queues ens2f1 combined 34
  fi
  needed ens2f1:queues

  step "nic.queues, ens6f1: Set the number of RX queues (ethtool -L) (resets the link), part 1 of 2"
  if unmet ethtool_shows -l ens6f1 Combined 34; then
    set_queues ens6f1 combined 34
  fi
  needed ens6f1:queues

  step "nic.offloads, ens2f1: Turn off GRO, LRO and other offloads (ethtool -K) (resets the link)"
  if unmet offloads_are ens2f1 generic-receive-offload off tcp-segmentation-offload off generic-segmentation-offload off scatter-gather off rx-checksumming off tx-checksumming off; then
    ethtool -K ens2f1 gro off tso off gso off sg off rx off tx off
  fi

  step "nic.offloads, ens6f1: Turn off GRO, LRO and other offloads (ethtool -K) (resets the link)"
  if unmet offloads_are ens6f1 generic-receive-offload off tcp-segmentation-offload off generic-segmentation-offload off scatter-gather off rx-checksumming off tx-checksumming off; then
    ethtool -K ens6f1 gro off tso off gso off sg off rx off tx off
  fi

  step "suricata.xdp, ens2f1: Make XDP bypass work (xdp-filter-file) (resets the link)"
  if unmet offloads_are ens2f1 rx-vlan-offload off; then
    ethtool -K ens2f1 rxvlan off
  fi

  step "suricata.xdp, ens6f1: Make XDP bypass work (xdp-filter-file) (resets the link)"
  if unmet offloads_are ens6f1 rx-vlan-offload off; then
    ethtool -K ens6f1 rxvlan off
  fi

  step "nic.flow-director, ens2f1: Stop Flow Director (ATR, ntuple) from moving flows (resets the link)"
  if unmet ethtool_shows --show-priv-flags ens2f1 flow-director-atr off; then
    ethtool --set-priv-flags ens2f1 flow-director-atr off
  fi
  needed ens2f1:hash

  step "nic.flow-director, ens6f1: Stop Flow Director (ATR, ntuple) from moving flows (resets the link)"
  if unmet ethtool_shows --show-priv-flags ens6f1 flow-director-atr off; then
    ethtool --set-priv-flags ens6f1 flow-director-atr off
  fi
  needed ens6f1:hash

  step "nic.ring, ens2f1: Set the RX ring size (ethtool -G) (resets the link)"
  if unmet ring_is_near ens2f1 1024; then
    ethtool -G ens2f1 rx 1024
  fi

  step "nic.ring, ens6f1: Set the RX ring size (ethtool -G) (resets the link)"
  if unmet ring_is_near ens6f1 1024; then
    ethtool -G ens6f1 rx 1024
  fi

  step "nic.pause, ens2f1: Turn pause frames (flow control) off (resets the link)"
  if unmet ethtool_shows -a ens2f1 RX off TX off; then
    ethtool -A ens2f1 rx off tx off
  fi

  step "nic.pause, ens6f1: Turn pause frames (flow control) off (resets the link)"
  if unmet ethtool_shows -a ens6f1 RX off TX off; then
    ethtool -A ens6f1 rx off tx off
  fi

  step "nic.link, ens2f1: Keep the capture interface up and promiscuous"
  if unmet link_shows ens2f1 UP; then
    ip link set dev ens2f1 up
  fi

  step "nic.link, ens6f1: Keep the capture interface up and promiscuous"
  if unmet link_shows ens6f1 UP; then
    ip link set dev ens6f1 up
  fi

  step "nic.coalescing, ens2f1: Set interrupt coalescing (ethtool -C rx-usecs) (resets the link)"
  if unmet ethtool_shows -c ens2f1 'Adaptive RX' off rx-usecs 100; then
    ethtool -C ens2f1 adaptive-rx off
    ethtool -C ens2f1 rx-usecs 100
  fi

  step "nic.coalescing, ens6f1: Set interrupt coalescing (ethtool -C rx-usecs) (resets the link)"
  if unmet ethtool_shows -c ens6f1 'Adaptive RX' off rx-usecs 100; then
    ethtool -C ens6f1 adaptive-rx off
    ethtool -C ens6f1 rx-usecs 100
  fi

  step "nic.rss-fields, ens2f1: Choose the RSS hash fields (rx-flow-hash)"
  if unmet hashes_on ens2f1 udp4 sd; then
    ethtool -N ens2f1 rx-flow-hash udp4 sd
  fi

  step "nic.rss-fields, ens6f1: Choose the RSS hash fields (rx-flow-hash)"
  if unmet hashes_on ens6f1 udp4 sd; then
    ethtool -N ens6f1 rx-flow-hash udp4 sd
  fi

  step "nic.queues, ens2f1: Set the number of RX queues (ethtool -L) (resets the link), part 2 of 2"
  if unmet rss_is ens2f1 hkey "$(symmetric_key ens2f1)" equal 34; then
    set_rss ens2f1 hkey "$(symmetric_key ens2f1)" equal 34
  fi
  needed ens2f1:hash

  step "nic.queues, ens6f1: Set the number of RX queues (ethtool -L) (resets the link), part 2 of 2"
  if unmet rss_is ens6f1 hkey "$(symmetric_key ens6f1)" equal 34; then
    set_rss ens6f1 hkey "$(symmetric_key ens6f1)" equal 34
  fi
  needed ens6f1:hash

  step "nic.irq-affinity, ens2f1: Pin the interrupt of each RX queue (IRQ affinity)"
  pin_queues ens2f1 i40e-ens2f1-TxRx-% 0:2 1:3 2:4 3:5 4:6 5:7 6:8 7:9 8:10 9:11 10:12 11:13 12:14 \
    13:15 14:16 15:17 16:37 17:38 18:39 19:40 20:41 21:42 22:43 23:44 24:45 25:46 26:47 27:48 28:49 \
    29:50 30:51 31:52 32:53 33:1
  needed ens2f1:interrupts

  step "nic.irq-affinity, ens6f1: Pin the interrupt of each RX queue (IRQ affinity)"
  pin_queues ens6f1 i40e-ens6f1-TxRx-% 0:20 1:21 2:22 3:23 4:24 5:25 6:26 7:27 8:28 9:29 10:30 11:31 \
    12:32 13:33 14:34 15:35 16:55 17:56 18:57 19:58 20:59 21:60 22:61 23:62 24:63 25:64 26:65 27:66 \
    28:67 29:68 30:69 31:70 32:71 33:19
  needed ens6f1:interrupts

  step "isolation.governor: Use the performance CPU governor and turbo"
  write_cpu_files cpufreq/scaling_governor performance {1..17} {19..35} {37..53} {55..71}

  # suricata.bypass, suricata.flow-table, suricata.memcaps, suricata.runmode, suricata.affinity,
  # suricata.cluster-id, suricata.cluster-type, suricata.ring, suricata.xdp
  step "Change Suricata's settings"
  include_in /etc/suricata/suricata.yaml suritune-be16d926.yaml <<'YAML'
%YAML 1.1
---
# Written by suritune. Suricata must include this file last: a later definition wins.
# A dotted key changes one value. A section that stands here whole replaces the main file's.

af-packet:
  - interface: ens2f1
    cluster-id: 100
    cluster-type: cluster_qm
    defrag: yes
    threads: 34
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: ens6f1
    cluster-id: 101
    cluster-type: cluster_qm
    defrag: yes
    threads: 34
    ring-size: 32768
    xdp-filter-file: /usr/lib/suricata/ebpf/xdp_filter.bpf
    xdp-mode: driver
    bypass: yes
  - interface: default
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    management-cpu-set:
      cpu: ["0", "18", "36", "54"]
    worker-cpu-set:
      cpu: ["1-17", "19-35", "37-53", "55-71"]
      mode: exclusive
      interface-specific-cpu-set:
        - interface: ens2f1
          cpu: ["1-17", "37-53"]
          mode: exclusive
        - interface: ens6f1
          cpu: ["19-35", "55-71"]
          mode: exclusive
stream.bypass: yes
stream.reassembly.depth: 1mb
app-layer.protocols.tls.encryption-handling: bypass
flow.hash-size: 4194304
flow.prealloc: 1048576
flow.memcap: 8gb
stream.memcap: 4gb
stream.reassembly.memcap: 32gb
defrag.memcap: 1gb
runmode: workers
YAML
  unmet configured /etc/suricata/suricata.yaml 'stream.bypass = yes' 'stream.reassembly.depth = 1mb' \
    'app-layer.protocols.tls.encryption-handling = bypass' 'flow.hash-size = 4194304' \
    'flow.prealloc = 1048576' 'flow.memcap = 8gb' 'stream.memcap = 4gb' \
    'stream.reassembly.memcap = 32gb' 'defrag.memcap = 1gb' 'runmode = workers' \
    'af-packet.0.interface = ens2f1' 'af-packet.0.cluster-id = 100' \
    'af-packet.0.cluster-type = cluster_qm' 'af-packet.0.defrag = yes' 'af-packet.0.threads = 34' \
    'af-packet.0.ring-size = 32768' \
    'af-packet.0.xdp-filter-file = /usr/lib/suricata/ebpf/xdp_filter.bpf' \
    'af-packet.0.xdp-mode = driver' 'af-packet.0.bypass = yes' 'af-packet.1.interface = ens6f1' \
    'af-packet.1.cluster-id = 101' 'af-packet.1.cluster-type = cluster_qm' 'af-packet.1.defrag = yes' \
    'af-packet.1.threads = 34' 'af-packet.1.ring-size = 32768' \
    'af-packet.1.xdp-filter-file = /usr/lib/suricata/ebpf/xdp_filter.bpf' \
    'af-packet.1.xdp-mode = driver' 'af-packet.1.bypass = yes' 'af-packet.2.interface = default' \
    'threading.set-cpu-affinity = yes' 'threading.cpu-affinity.management-cpu-set.cpu.0 = 0' \
    'threading.cpu-affinity.management-cpu-set.cpu.1 = 18' \
    'threading.cpu-affinity.management-cpu-set.cpu.2 = 36' \
    'threading.cpu-affinity.management-cpu-set.cpu.3 = 54' \
    'threading.cpu-affinity.worker-cpu-set.cpu.0 = 1-17' \
    'threading.cpu-affinity.worker-cpu-set.cpu.1 = 19-35' \
    'threading.cpu-affinity.worker-cpu-set.cpu.2 = 37-53' \
    'threading.cpu-affinity.worker-cpu-set.cpu.3 = 55-71' \
    'threading.cpu-affinity.worker-cpu-set.mode = exclusive' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.0.interface = ens2f1' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.0.cpu.0 = 1-17' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.0.cpu.1 = 37-53' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.0.mode = exclusive' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.1.interface = ens6f1' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.1.cpu.0 = 19-35' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.1.cpu.1 = 55-71' \
    'threading.cpu-affinity.worker-cpu-set.interface-specific-cpu-set.1.mode = exclusive'

  step "Restart Suricata"
  if awaits restarted_since /etc/suricata/suritune-be16d926.yaml; then
    echo "  Restart Suricata now: it reads its settings only as it starts."
  fi

  step "isolation.cpus: Isolate the capture CPUs with isolcpus"
  if awaits booted_with isolcpus=domain,managed_irq,1-17,19-35,37-53,55-71; then
    echo "  Add 'isolcpus=domain,managed_irq,1-17,19-35,37-53,55-71' to the kernel command line. Then reboot."
  fi

  step "isolation.other-irqs: Move other IRQs off the capture CPUs (irqaffinity)"
  if awaits booted_with irqaffinity=0,18,36,54; then
    echo "  Add 'irqaffinity=0,18,36,54' to the kernel command line. Then reboot."
  fi

  verify
}

labels=() starts=() words=() left_to_you=()
step() { label=$1 && echo "$label"; }

# unmet CHECK...: true where the step is to be made now. The check is kept for `verify`.
unmet() {
  labels+=("$label") starts+=("${#words[@]}") words+=("$@")
  ! "$@" 2>/dev/null && [[ -z $DRY_RUN || -n ${left_to_you[${#labels[@]} - 1]-} ]]
}

# awaits CHECK...: as `unmet`, for what this script leaves to you.
awaits() {
  left_to_you[${#labels[@]}]=yes
  unmet "$@"
}

# needed PORT:WHAT: the layout cannot do without the last step, and half a layout is worse than none.
needed() {
  [[ -n $DRY_RUN ]] || "${words[@]:starts[-1]}" 2>/dev/null && return
  verify
  echo "Stopped at a step that the layout needs; Suricata's settings were not changed." >&2
  echo "If the NIC refuses it, make the script again with 'suritune plan --cannot-set $1'." >&2 && exit 1
}

verify() {
  local at status=0
  starts+=("${#words[@]}")
  printf '\nVerification\n'
  for at in "${!labels[@]}"; do
    if "${words[@]:starts[at]:starts[at + 1]-starts[at]}"; then
      echo "  is set   ${labels[at]}"
    elif [[ -n ${left_to_you[at]-} ]]; then
      echo "  for you  ${labels[at]}" && status=$((status ? status : 3))
    elif [[ -n $DRY_RUN ]]; then
      echo "  would do ${labels[at]}"
    else
      echo "  FAILED   ${labels[at]}" && status=1
    fi
  done
  [[ -n $DRY_RUN ]] || return "$status"
}

die() { echo "$*" >&2 && exit 2; }

# Undoes this script instead, where UNDO says so.
need_root() {
  ((EUID == 0)) || die 'Run this as root.'
  [[ -z ${UNDO-} ]] || {
    undo "${NAME:?}" "${IFACE-}"
    exit
  }
}

# change KIND TARGET KEY COMMAND...: saves the old value first, and then the new one as the kernel prints it.
change() {
  local kind target key file value
  look "${*:1:3}" && [[ $value != gone ]] || return
  save "${@:1:3}" "$value" "?${stamp:=$(date +%s%N)}"
  "${@:4}" || { sed -i "/?$stamp /d" "$SAVED" && return 1; }
  look "${*:1:3}" && sed -i "s|?$stamp |$value |" "$SAVED"
}

write_value() { echo "$2" >"$1"; }

# save_ports PORT...: now, and as the script ends. A run that changes nothing leaves nothing.
save_ports() {
  local port
  saved_ports=("$@")
  for port; do save_port "$port" old; done
  [[ -n $DRY_RUN ]] || trap 'for port in "${saved_ports[@]}"; do
      save_port "$port" new && at=$SAVED.$stamp.$port
      [[ $(<"$at.old") != "$(<"$at.new")" ]] || { sed -i "/ $port $stamp /d" "$SAVED" && rm "$at".*; }
    done' EXIT
}

need_port() {
  [[ -e /sys/class/net/$1 ]] || die "There is no interface $1 here; nothing was changed."
  guard_address "$1"
}

# plain_value NAME VALUE: sets `plain`. A CPU list and a mask can each be written in several ways.
plain_value() {
  local part cpu cpus=() flags=
  plain=$2
  case $1 in
    *_list | isolcpus | nohz_full | rcu_nocbs | irqaffinity)
      for part in ${2//,/ }; do
        [[ $part == +([0-9])?(-+([0-9])) ]] || { flags+=$part, && continue; }
        for ((cpu = 10#${part%-*}; cpu <= 10#${part#*-}; cpu++)); do cpus[cpu]=$cpu; done
      done
      plain=$flags${cpus[*]}
      ;;
    */cpumask | *smp_affinity | */rps_cpus)
      plain=
      for part in ${2//,/ }; do printf -v plain %s%8s "$plain" "${part,,}"; done
      plain=${plain// /0} plain=mask${plain#"${plain%%[!0]*}"}
      ;;
  esac
}

# same_value NAME VALUE VALUE
same_value() {
  local plain first
  plain_value "$1" "$2" && first=$plain && plain_value "$1" "$3" && [[ $plain == "$first" ]]
}

# file_holds FILE VALUE
file_holds() {
  local value
  read -r value <"$1" && same_value "$1" "$value" "$2"
}

# files_hold FILE VALUE...
files_hold() { while (($#)); do file_holds "$1" "$2" && shift 2 || return; done; }

# write_files FILE VALUE...
write_files() {
  unmet files_hold "$@" || return 0
  while (($#)); do
    if [[ -n ${is_saved-} ]]; then write_value "$1" "$2"; else file_holds "$1" "$2" 2>/dev/null || change file "${1%/*}" "${1##*/}" write_value "$1" "$2"; fi
    shift 2
  done
}

# write_cpu_files FILE VALUE CPU...
write_cpu_files() {
  local cpu pairs=()
  for cpu in "${@:3}"; do pairs+=("/sys/devices/system/cpu/cpu$cpu/$1" "$2"); done
  write_files "${pairs[@]}"
}

# service_is NAME active|enabled yes|no...
service_is() {
  local name=$1 state
  shift
  while (($#)); do
    if systemctl --quiet "is-$1" "$name"; then state=yes; else state=no; fi
    [[ $state == "$2" ]] && shift 2 || return
  done
}

# booted_with NAME=VALUE...: the kernel takes the last of a name.
booted_with() {
  local option
  for option; do
    [[ " $(</proc/cmdline)" =~ .*\ "${option%%=*}"=([^ ]*) ]] && same_value "${option%%=*}" "${BASH_REMATCH[1]}" "${option#*=}" || return
  done
}

# include_in FILE NAME: standard input becomes the file NAME beside it, which it includes. One that it includes
# already may have been edited, and stays.
include_in() {
  local text new=${1%/*}/$2 lines=("include: $2")
  [[ -z $DRY_RUN ]] && ! includes "$@" || return 0
  text=$(cat) && save include "${1// /%20}" "$2" absent "$(cksum <<<"$text")"
  # Suricata wants one `include` in a document, and reads on into a second document.
  ! grep -qE '^(include *:|\.\.\.|\{)' "$1" || lines=(... '%YAML 1.1' --- "${lines[@]}")
  cp --backup=numbered --attributes-only --preserve=all "$1" "$new" && printf '%s\n' "$text" >"$new" &&
    put_config "$1" "$(<"$1")$(printf '\n%s' "${lines[@]}")" && return
  rm -f "$new"
}

includes() { grep -qs "^[^#]*$2" "$1"; }

# configured FILE 'KEY = VALUE'...: as Suricata reads it.
configured() {
  local dump line
  dump=$'\n'$(suricata -c "$1" --dump-config)$'\n'
  for line in "${@:2}"; do [[ $dump == *$'\n'"$line"$'\n'* ]] || return; done
}

# restarted_since FILE: every Suricata that runs is younger than it.
restarted_since() {
  local oldest
  oldest=$(ps -C Suricata-Main -o etimes= | sort -n | tail -n 1)
  [[ -n $oldest && -e $1 ]] && (($(date +%s) - oldest + 1 >= $(stat -c %Y "$1")))
}

# link_shows PORT WORDS...: in the output of `ip link`; a leading ! stands for their absence.
link_shows() {
  local text word
  text=$(ip -o link show dev "$1") || return
  for word in "${@:2}"; do
    if [[ ${text//[<,>]/ } == *" ${word#!} "* ]]; then [[ $word != !* ]]; else [[ $word == !* ]]; fi || return
  done
}

# ethtool_shows OPTION PORT NAME VALUE...: the last line of each name counts, as the maxima come first.
ethtool_shows() {
  local text
  text=$(ethtool "$1" "$2") && shift 2 || return
  while (($#)); do
    NAME=$1 VALUE=$2 awk '{ name = $0; gsub(/^[ \t]+|[ \t]*:.*/, "", name) }
      name == ENVIRON["NAME"] { sub(/^[^:]*:/, ""); if (!NF) getline; value = $1 }
      END { exit value != ENVIRON["VALUE"] }' <<<"$text" && shift 2 || return
  done
}

# offloads_are PORT NAME on|off...: a heading is off when all that can change under it is off.
offloads_are() {
  local text
  text=$(ethtool -k "$1") && shift || return
  while (($#)); do
    awk -v name="$1:" -v wanted="$2" '/^[^\t]/ { under = $1 == name } $1 == name { value = $2 }
      under && /^\t/ && !parts++ { value = "off" } under && /^\t/ && $2 == "on" && !/fixed/ { value = "on" }
      END { exit value != wanted }' <<<"$text" && shift 2 || return
  done
}

# ring_is_near PORT SIZE: drivers round a size to a step of their own, which is under 128.
ring_is_near() {
  ethtool -g "$1" | awk -v wanted="$2" '$1 == "RX:" { off = $2 > wanted + 0 ? $2 - wanted : wanted - $2; seen = $2 ~ /^[0-9]+$/ }
    END { exit !seen || 8 * off > wanted || off >= 128 }'
}

# set_queues PORT combined|rx COUNT: the kernel refuses to remove a queue that a table set by hand still names.
set_queues() {
  ethtool -L "$@" 2>/dev/null && return
  { set_rss "$1" default || set_rss "$1" equal "$3"; } 2>/dev/null
  ethtool -L "$@"
}

# set_rss PORT WORDS...: `ethtool -X`, which can hang a port that has no table. Some drivers turn symmetric-xor on
# unless a request names its transform, and with a symmetric key that sends every flow to one queue.
set_rss() {
  local shown transform=none
  shown=$(ethtool -x "$1")
  [[ $shown == *' 0: '* ]] || { echo "$1 has no RSS table." >&2 && return 1; }
  [[ $shown != *'symmetric-xor: on'* || $* == *' hkey '* ]] || transform=symmetric-xor
  if [[ $* == *' xfrm '* || $shown == *@(Unknown bits|or-xor: on)* ]]; then
    ethtool -X "$@"
  elif [[ $shown == *symmetric-xor:* ]]; then
    ethtool -X "$@" xfrm "$transform"
  else
    ethtool -X "$@" || ethtool -X "$@" xfrm none 2>/dev/null
  fi
}

# symmetric_key PORT: 6d:5a, repeated to the length of the port's own key.
symmetric_key() { ethtool -x "$1" 2>/dev/null | sed -n '/^RSS hash key/ { n; s/..:../6d:5a/gp; }'; }

# rss_is PORT WORDS...: those of `ethtool -X`. A card may show a repeating key in another order of bytes.
rss_is() {
  local shown swapped
  shown=$(ethtool -x "$1") || return
  while shift && (($#)); do
    [[ $2 == +("${2::5}"?(:)) ]] && swapped=${2:3}:${2::2} || swapped=$2
    case "$1 $2" in
      hkey*) [[ -n $2 && $shown$'\n' == *$'\n'@("$2"|"$swapped")$'\n'* && $shown != *'symmetric-xor: on'* ]] ;;
      equal*) table_is_even "$2" <<<"$shown" ;;
      'xfrm none') [[ $shown != *'symmetric-xor: on'* ]] ;;
      *) [[ $shown == *" $2: on"* ]] ;;
    esac && shift || return
  done
}

# table_is_even QUEUES: it names the first QUEUES, in any order, and none has over a quarter more slots than another.
table_is_even() {
  awk -v queues="$1" '/^ *[0-9]+: +[0-9]/ { for (i = 2; i <= NF; i++) if (!slots[$i]++) named++ }
    END { least = most = slots[0]
      for (q = 1; q < queues; q++) { if (slots[q] < least) least = slots[q]; if (slots[q] > most) most = slots[q] }
      exit named != queues || !least || (most - least > 1 && (most - least) * 4 > least) }'
}

# try_keys PORT KEY...: only writing a key shows whether some drivers take it, so that comes before all else.
try_keys() {
  local old taken=()
  [[ -z $DRY_RUN ]] || return 0
  while (($#)); do
    old=$(ethtool -x "$1" 2>/dev/null | sed -n '/^RSS hash key/ { n; p; }')
    if rss_is "$1" hkey "$2" 2>/dev/null; then
      shift 2
    elif set_rss "$1" hkey "$2" && rss_is "$1" hkey "$2"; then
      taken+=("$1 $old") && shift 2
    else
      for old in "${taken[@]}"; do set_rss "${old% *}" hkey "${old#* }"; done
      echo "$1 refuses a new RSS key; nothing was changed." >&2
      echo "Make the script again with 'suritune plan --cannot-set $1:hash', which takes one queue." >&2 && exit 2
    fi
  done
}

# hashes_on PORT FLOW-TYPE FIELDS...
hashes_on() {
  local port=$1
  shift
  while (($#)); do
    [[ $(ethtool -n "$port" rx-flow-hash "$1" |
      awk '/^L2/ { printf "m" } /^IP SA/ { printf "s" } /^IP DA/ { printf "d" } /^L4 bytes 0/ { printf "f" } /^L4 bytes 2/ { printf "n" }') == "$2" ]] &&
      shift 2 || return
  done
}

# pin_queues PORT NAMES QUEUE:CPU...: a link reset can renumber interrupts, so they are looked up now, by these
# names or else by the usual ones. After `second-half:`, the first half of those so named transmit.
pin_queues() {
  local pair device names irqs=() pairs=() is_saved=
  device=$(basename "$(readlink -f "/sys/class/net/$1/device")")
  for names in "${2#second-half:}" "?(*-)$1-*[Rr][Xx]*-%" "*_comp%@pci:$device" "$device-input.%" "$1-%"; do
    ((${#irqs[@]})) || mapfile -t irqs < <(interrupts_named "$1" "$names")
  done
  [[ $2 != second-half:* ]] || irqs=("${irqs[@]:${#irqs[@]}/2}")
  ! grep -qsx "${irqs[0]-none}" "$SAVED.${stamp-}.$1.old" || is_saved='with the interface, by name'
  for pair in "${@:3}"; do pairs+=("/proc/irq/${irqs[${pair%:*}]-of-queue-${pair%:*}}/smp_affinity_list" "${pair#*:}"); done
  write_files "${pairs[@]}"
}

# interrupts_named PORT NAMES: in the order of the number that % stands for, or else of their vectors. Two devices
# can use one name, so the port's own interrupts are preferred.
interrupts_named() {
  local number rank name all=() own=()
  while read -r number rank name; do
    [[ $name == @(${2//%/+([0-9])}) ]] || continue
    [[ $2 != *%* ]] || rank=$name
    all+=("$rank $number")
    [[ ! -e /sys/class/net/$1/device/msi_irqs/$number ]] || own+=("$rank $number")
  done < <(awk '$1 ~ /^[0-9]+:$/ { print $1 + 0, $(NF - 1), $NF }' /proc/interrupts)
  ((${#own[@]} == 0)) || all=("${own[@]}")
  ((${#all[@]} == 0)) || printf '%s\n' "${all[@]}" | sort -V | cut -d ' ' -f 2
}

# consent NAME REASON
consent() {
  [[ ,$ALLOW, != *,$1,* ]] || return 0
  [[ -n $DRY_RUN ]] || die "$2; nothing was changed. To go on, add $1 to ALLOW"
  echo "This needs $1 in ALLOW: $2."
}

# An address or a route, here or on a bond, bridge or VLAN above, means that someone depends on the port.
guard_address() {
  local used upper
  used=$(ip -o address show dev "$1" && ip route show table all dev "$1")
  ! grep -Eqv '^$|(^|inet6 |local |cast )(fe80|ff00):' <<<"$used" || consent addressed-port "$1 has an address or a route"
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_address "${upper##*/upper_}"; done
}

# A reset blinds a Suricata that captures here, and cuts an inline link. An unreadable configuration may be inline.
guard_reset() {
  local sockets comm upper arguments
  [[ ! -e /sys/class/net/$1/brport ]] || consent inline-outage "$1 passes traffic in a bridge"
  while read -r comm; do
    sockets=$(awk -v at="$(<"/sys/class/net/$1/ifindex")" '$5 == at || $5 == "0" { print "socket:[" $9 "]" }' /proc/net/packet)
    grep -qsF "${sockets:-no socket}" "${comm%/*}/maps" || [[ $(ip -o link show dev "$1") == *' xdp'* ]] || continue
    consent link-reset "Suricata captures on $1, and a reset loses some seconds of traffic"
    mapfile -d '' -t -s 1 arguments <"${comm%/*}/cmdline"
    [[ $(cd "${comm%/*}/cwd" && suricata "${arguments[@]}" --dump-config 2>&1 || echo "copy-iface = $1")$'\n' != *"copy-iface = $1"$'\n'* ]] ||
      consent inline-outage "traffic may pass inline through $1, and a reset stops it"
  done < <(grep -lsx Suricata-Main /proc/[0-9]*/comm /dev/null)
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_reset "${upper##*/upper_}"; done
}

# save KIND TARGET KEY OLD NEW: before the change, so that undo works whatever ends this script.
save() {
  local boot=lasting
  [[ -z $DRY_RUN && $4 != "$5" ]] || return 0
  [[ $1 =~ boot|service|include ]] || read -r boot </proc/sys/kernel/random/boot_id
  local line="$boot ${*:1:4} > $5 > $NAME"
  [[ -s $SAVED ]] || install -D -m 600 /dev/stdin "$SAVED" <<<'format 2'
  grep -qx 'format 2' "$SAVED" || { grep -qx 'format 1' "$SAVED" && sed -i '1s/1/2/' "$SAVED"; } || die "$SAVED is not in format 1 or 2"
  grep -qxF "$line" "$SAVED" || { echo "$line" >>"$SAVED" && sync "$SAVED"; } || die "cannot write $SAVED"
}

# save_port PORT old|new: undo takes back what differs between the two.
save_port() {
  [[ -z $DRY_RUN ]] || return 0
  install -D -m 600 /dev/stdin "$SAVED.${stamp:=$(date +%s%N)}.$1.$2" <<<"$(port_state "$1")" || die "cannot write $SAVED"
  save port "$1" "$stamp" old new
}

# port_state PORT: all that a script, or the reset that it causes, can change.
port_state() {
  local part device=/sys/class/net/$1/device
  for part in l g c k a x -show-priv-flags; do echo "@ $part" && ethtool "-$part" "$1"; done
  for part in tcp4 udp4 tcp6 udp6; do echo "@ $part" && ethtool -n "$1" rx-flow-hash $part; done
  echo '@ link' && ip -o link show dev "$1"
  echo '@ cpus' && awk '{ print $1, $NF }' /proc/interrupts && grep . /proc/irq/*/smp_affinity_list /dev/null
  echo '@ irqs' && { ls "$device/msi_irqs" || ls "$device"/../virtio*/../msi_irqs /dev/null; }
} 2>/dev/null

# port_values PORT: turns what `port_state` printed into lines of KIND PORT KEY VALUE.
port_values() {
  awk -v port="$1" 'function is(kind, key, value) { v[kind " " port " " key] = value }
    { name = $1; sub(/:$/, "", name) } $1 == "@" { at = $2; next }
    at ~ /^[lg]$/ && /^(RX|Combined):\t+[0-9]/ { is(at == "l" ? "channels" : "ring", tolower(name), $2) }
    at == "c" && /^Adaptive RX/ { adaptive = $3 } at == "c" && /^rx-usecs:[ \t]+[0-9]/ { is("coalesce", "rx", adaptive " " $2) }
    at == "k" && $2 ~ /^o(n|ff)$/ && !/fixed|^(tx-checksumming|scatter-gather|tcp-segm)/ { is("offload", name, $2) }
    at == "a" && /^(Auto.*|RX|TX):/ { is("pause", "frames", frames = frames (frames ? " " : "") $2) }
    at ~ /priv/ && /: o(n|ff)$/ && NF < 4 { is("flag", name, $NF) }
    at == "x" && /^ *[0-9]+: / { for (i = 2; i <= NF; i++) { slots[$i]++; if ($i >= queues) queues = $i + 1 } }
    at == "x" && /^..:..:..:/ && /[1-9a-f]/ { is("rss", "hkey", $1) } /^ +(toeplitz|xor|crc32): on/ { is("rss", "hfunc", name) }
    /^ +symmetric-xor: off/ { is("rss", "xfrm", "none") } /^ +symmetric-.*: on/ { is("rss", "xfrm", name) }
    at ~ /[46]$/ && /^(L[234]|VLAN|IP)/ { is("rss", at, fields[at] = fields[at] (/^L2/ ? "m" : /^VLAN/ ? "v" : /^L3/ ? "t" : /SA/ ? "s" : /DA/ ? "d" : /0/ ? "f" : "n")) }
    at == "link" { is("link", "mtu", $4 == "mtu" ? $5 : $6); for (i = split("MULTICAST NOARP PROMISC UP", f); i; i--) is("link", f[i], $3 ~ "[<,]" f[i] "[,>]" ? "yes" : "no") }
    at == "cpus" { if (split($0, f, "[/:]") > 4 && NF == 1) cpus[f[4]] = f[6]; else alike[names[name] = $NF]++ }
    at == "irqs" && $1 in names && $1 in cpus { is("irq", alike[names[$1]] > 1 ? $1 : names[$1], cpus[$1]) }
    END { for (q = 0; q < queues; q++) is("rss", "weight", shares = shares (q ? " " : "") (slots[q] + 0)); for (id in v) print id, v[id] }'
}

# look 'KIND TARGET KEY': sets those three, `file`, and `value`, which may be `gone`. A port is read once into `seen`.
look() {
  kind=${1%% *} target=${1#* } key=${1##* } value=gone
  target=${target% *} file=$target/$key
  case $kind/$target in
    file/* | irq/*)
      # A reset renumbers a queue's interrupt, so it is saved by name, unless others share that.
      [[ $kind == file ]] || for file in /proc/irq/*/"$key"/../smp_affinity_list "/proc/irq/$key/smp_affinity_list"; do [[ ! -e $file ]] || break; done
      [[ ! -e $file ]] || read -r value <"$file"
      ;;
    service/*) systemctl --quiet "is-$key" "$target" 2>/dev/null && value=yes || value=no ;;
    include/*)
      target=${target//%20/ } && file=${target%/*}/$key
      grep -qs "^[^#]*$key" "$target" && value=$(cksum <"$file") || value=absent
      ;;
    channels/* | ring/* | coalesce/* | offload/* | flag/* | pause/* | link/* | rss/*)
      [[ -n ${seen[$target]-} ]] || seen[$target]=$'\n'$(port_state "$target" | port_values "$target")
      [[ ! ${seen[$target]} =~ $'\n'"$1 "([[:print:]]+) ]] || value=${BASH_REMATCH[1]}
      ;;
  esac
}

# put_config FILE TEXT: once Suricata has tested it. The test loads no rules and opens none of the sensor's logs.
put_config() {
  local trial copy status=0
  trial=$(mktemp -d) && copy=$(mktemp "$1.XXXXXX") && printf '%s\n' "$2" >"$copy" || return
  printf '%s\n' '%YAML 1.1' --- run-as: outputs: logging: {classification,reference-config,threshold}'-file: /dev/null' >"$trial/quiet.yaml"
  { suricata -T -c "$copy" -S /dev/null -l "$trial" --include "$trial/quiet.yaml" >"$trial/said" 2>&1 &&
    cp --attributes-only --preserve=mode,ownership,xattr "$1" "$copy" && mv "$copy" "$(readlink -f "$1")"; } || { cat "$trial/said" >&2 && status=1; }
  rm -rf "$trial" "$copy"
  return "$status"
}

# Only UNDO=yes runs the functions from here on.

# restore OLD: gives that value to what `look` has just read.
restore() {
  local old rest
  read -ra old <<<"$1"
  case $kind/$key in
    # A table set by hand can stand in the way. A port with no table can hang on -X.
    channels/*)
      [[ $(ethtool -x "$target" 2>&1) != *' 0: '* ]] || set_rss "$target" default 2>/dev/null || set_rss "$target" equal 1
      ethtool -L "$target" "$key" "$1"
      ;;
    ring/*) ethtool -G "$target" "$key" "$1" ;;
    coalesce/*) for rest in adaptive-rx=off "rx-usecs=${old[-1]}" "adaptive-rx=${old[0]}"; do ethtool -C "$target" "${rest%=*}" "${rest#*=}" &>/dev/null; done ;;
    offload/*) ethtool -K "$target" "$key" "$1" &>/dev/null ;; # it may wait for another, such as tso for sg
    flag/*) ethtool --set-priv-flags "$target" "$key" "$1" ;;
    pause/*) ethtool -A "$target" autoneg "${old[0]}" rx "${old[1]-}" tx "${old[2]-}" ;;
    link/mtu) ip link set dev "$target" mtu "$1" ;;
    link/NOARP) ip link set dev "$target" arp "$([[ $1 == yes ]] && echo off || echo on)" ;;
    link/PROMISC | link/MULTICAST) ip link set dev "$target" "${key,,}" "$([[ $1 == yes ]] && echo on || echo off)" ;;
    link/UP) ip link set dev "$target" "$([[ $1 == yes ]] && echo up || echo down)" ;;
    rss/weight) { set_rss "$target" default 2>/dev/null && [[ $(port_state "$target" | port_values "$target")$'\n' == *" weight $1"$'\n'* ]]; } || set_rss "$target" weight "${old[@]}" ;;
    rss/???[46]) ethtool -N "$target" rx-flow-hash "$key" "$1" ;;
    # A driver that takes no key draws its own, and one is as good as another.
    rss/hkey) [[ $(set_rss "$target" hkey "$1" 2>&1) != *'not supported'* ]] || unchecked["rss $target hkey"]=yes ;;
    rss/*) set_rss "$target" "$key" "$1" ;;
    file/* | irq/*) [[ $value == gone ]] || echo "$1" >"$file" ;;
    service/enabled) systemctl enable "$target" 2>/dev/null ;;
    service/active) systemctl start "$target" ;;
    # The line may stand in a YAML document of its own, which goes with it.
    include/*)
      rest=$(sed -Ez "s/\n\.\.\.\n%YAML 1\.1\n---\ninclude: $key\n(\.\.\.|$)/\n\1/; s/\ninclude: $key *(#[^\n]*)?\n/\n/" "$target")
      { ! grep -q "^[^#]*$key" <<<"$rest" && put_config "$target" "$rest" && rm "$file"; } ||
        die "$file could not be taken out of $target, so no interface was changed"
      ;;
  esac
}

# put_back PATTERN...: restores, for each pattern in turn, the values of `wanted` whose id fits it.
put_back() {
  local pattern id
  for pattern; do
    seen=()
    for id in "${!wanted[@]}"; do [[ ! $id =~ ^$pattern ]] || is_back "$id" || restore "${wanted[$id]}"; done
  done
}

# Replaces each saved port in `lines` by its values that changed. After a kill there is no new state, and any may have.
read_ports() {
  local line when script states old new after all=()
  for line in "${lines[@]}"; do
    read -r when kind target key _ <<<"$line"
    [[ $kind == port ]] || { all+=("$line") && continue; }
    states=$SAVED.$key.$target script=${line##* > } after=
    spent+=("$states".{old,new})
    [[ $when == "$boot" ]] || continue
    [[ -s $states.old ]] || die "$states.old is missing"
    [[ ! -s $states.new ]] || after=$'\n'$(port_values "$target" <"$states.new")
    while read -r kind _ key old; do
      [[ $after =~ $'\n'"$kind $target $key "([[:print:]]+) ]] && new=${BASH_REMATCH[1]} || new=${after:+gone}
      [[ $old == "$new" ]] || all+=("$when $kind $target $key $old > ${new:-?} > $script")
    done < <(port_values "$target" <"$states.old")
  done
  lines=("${all[@]}")
}

# choose_undone SCRIPT PORT: reads `lines`, which has the last change first. It fills `wanted` with the values to
# end with, `kept` with those that have changed since, `touched` with the ports to change, and `left` with the other lines.
choose_undone() {
  local line when rest id old new port
  local -A later=()
  for line in "${lines[@]}"; do
    read -r when kind target key rest <<<"$line"
    id="$kind $target $key" old=${rest%% > *} new=${rest#* > } new=${new%% > *} port=$target
    [[ $when == "$boot" || $when == lasting ]] || continue
    [[ ! $kind =~ file|task|service|boot|include ]] || port=
    [[ ! $target =~ ^/(sys/class/net|proc/sys/net/ipv./conf)/([^/]+) ]] || port=${BASH_REMATCH[2]}
    if [[ -n $1 && ${rest%.sh} != *" > ${1%.sh}" || -n $2 && $port != "$2" ]]; then
      left=("$line" "${left[@]}") later[$id]=yes
      continue
    fi
    look "$id"
    : "${wanted[$id]:=$value}"
    # A script that was killed does not say what it wrote, nor does format 1. The kernel prints an empty mask with more zeros.
    [[ $new != \?* || -n ${later[$id]-}${kept[$id]-} ]] || new=${wanted[$id]}
    if [[ $rest == "$old" || $value == gone || ${wanted[$id]} == "$new" || $new/${wanted[$id]} =~ ^0/[0,]+$ ]]; then
      wanted[$id]=$old kept[$id]=
      [[ -z $port || $value == "$old" ]] || touched[$port]+=" $kind/$key"
    elif [[ ${wanted[$id]} != "$old" ]]; then
      kept[$id]=yes
      # A later script has changed it, so it can still go back after that one.
      [[ -z ${later[$id]-} ]] || left=("$line" "${left[@]}")
    fi
  done
}

guard_ports() {
  local port id shares
  for port in "${!touched[@]}"; do
    guard_address "$port"
    [[ ! ${touched[$port]} =~ \ (file/mtu|link/(mtu|UP)|channels|ring|coalesce|offload|flag|pause|rss) ]] || guard_reset "$port"
    # A table that is kept needs its queues.
    read -ra shares <<<"${kept["rss $port weight"]:+${wanted["rss $port weight"]}}"
    for id in "channels $port "{combined,rx}; do ((${wanted[$id]-${#shares[@]}} >= ${#shares[@]})) || { look "$id" && wanted[$id]=$value kept[$id]=yes; }; done
  done
  [[ ${touched[*]} =~ channels|rss ]] || return 0
  while read -r _ kind target key _; do
    file=${target%/*}/$key
    [[ ${wanted["$kind $target $key"]-} == absent ]] || ! grep -qs "^[^#]*$key" "${target//%20/ }" || ! grep -Eq 'cluster_(qm|cpu)' "${file//%20/ }" ||
      consent half-profile "$file stays, and its fanout would split flows without the queues and the key"
  done < <(grep '^lasting include ' "$SAVED")
}

restore_ports() {
  local port id
  # Other interrupts are saved by number, which a reset can change.
  put_back 'file /proc/irq/'
  for id in "${!wanted[@]}"; do [[ $id != 'file /proc/irq/'* ]] || ! is_back "$id" || unset 'wanted[$id]'; done
  # What a reset of ours can lose goes back to what it is now.
  for port in "${!touched[@]}"; do
    while read -r kind target key value; do
      id="$kind $target $key"
      [[ $kind != irq || -n ${wanted[$id]-} && -z ${kept[$id]-} ]] || unchecked[$id]=yes
      [[ ! $kind =~ rss|irq ]] || : "${wanted[$id]:=$value}"
    done < <(port_state "$port" | port_values "$port")
  done
  # Whatever resets a NIC comes before what a reset would lose, and a new key can rebuild the table.
  put_back channels '(link|file) .* mtu$' offload '(flag|ring|pause)' coalesce 'rss .* (...[46]|hfunc)$' 'rss .* '{hkey,xfrm,weight} irq
}

is_back() { look "$1" && [[ $value == "${wanted[$1]}" ]]; }

# undo SCRIPT PORT: either may be empty, for all.
undo() {
  local kind target key file value id boot lines left=() spent=() wrong='' kinds='port|channels|ring|coalesce|offload|flag|pause|link|rss|irq|task|boot|service'
  local -A seen=()
  local -A wanted=() kept=() touched=() unchecked=()
  [[ -e $SAVED ]] || { echo "Nothing to undo: there is no $SAVED." && return; }
  [[ $(head -n 1 "$SAVED") == 'format '[12] && -z $(tail -c 1 "$SAVED") ]] || die "$SAVED is truncated, or not in format 1 or 2"
  ! tail -n +2 "$SAVED" | grep -Ev "^\S+ (file /(proc|sys)/|include /|($kinds) \w)\S* \S+ [[:print:]]+$" >&2 || die "$SAVED is damaged"
  read -r boot </proc/sys/kernel/random/boot_id
  mapfile -t lines < <(tail -n +2 "$SAVED" | tac)
  read_ports
  choose_undone "$@"
  ((${#wanted[@]})) || { echo "Nothing to undo: $SAVED has no such change." && return; }
  guard_ports
  for id in "${!wanted[@]}"; do
    [[ -z ${kept[$id]-} ]] || echo "Keeping $id at ${wanted[$id]}: it has changed since the script ran."
    [[ -z $DRY_RUN ]] || is_back "$id" || echo "Would set $id from $value to ${wanted[$id]}."
  done | sort
  [[ -z $DRY_RUN ]] || return 0
  echo 'Restoring. Restart Suricata afterwards; a restored kernel command line needs a reboot.'
  put_back include
  restore_ports
  put_back '(file|task)' link '(boot|service)'
  seen=()
  # An interrupt, a queue or a task may be gone.
  for id in "${!wanted[@]}"; do is_back "$id" || [[ -n ${unchecked[$id]-} || $kind/$value =~ ^(file|irq|task)/gone ]] || wrong+="; $id should be ${wanted[$id]}"; done
  [[ -z $wrong ]] || { echo "$SAVED is kept, as some values did not come back$wrong" >&2 && return 1; }
  if ((${#left[@]})); then printf '%s\n' 'format 2' "${left[@]}" >"$SAVED.left" && chmod 600 "$SAVED.left" && mv "$SAVED.left" "$SAVED"; else rm "$SAVED"; fi &&
    rm -f "${spent[@]}"
  [[ ${kept[*]} != *yes* ]] || wrong=', but for those kept'
  echo "Verified: the old values are back$wrong."
}

(($# == 0)) || { echo 'This takes no arguments; set variables, such as DRY_RUN=yes.' >&2 && exit 2; }
main

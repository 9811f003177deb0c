# Tuning by hand, with the manual's own commands.
# CPUs 0-5 are on cap0's node and 6-11 on cap1's; each even CPU shares a core with the next.

# port_commands PORT QUEUES: print the card's chapter, in its order.
port_commands() {
  cat <<END
sysctl -qw net/ipv6/conf/$1/disable_ipv6=1
ip link set dev $1 arp off up
ethtool -X $1 default
ethtool -L $1 combined $2
ethtool -K $1 gro off lro off tso off gso off sg off rx off tx off >/dev/null
ethtool -G $1 rx 1024
ethtool -A $1 autoneg off rx off tx off
ethtool -r $1
ethtool -C $1 rx-usecs 100
END
}

# key_command PORT
key_command() { echo "ethtool -X $1 hkey \"\$(printf '6d:5a:%.0s' {1..19})6d:5a\""; }

# interrupt_commands PORT CPU...: a CPU for each queue. With few queues, igb names them rx-N and not TxRx-N.
interrupt_commands() {
  local cpu queue=0
  for cpu in "${@:2}"; do
    echo "echo $cpu | tee /proc/irq/*/$1-*[Rr]x-$((queue++))/../smp_affinity_list >/dev/null"
  done
}

# tune PORT: run the commands on standard input, and at each boot from the unit that the manual gives.
# The manual's network file keeps networkd from turning IPv6 on again at boot.
tune() {
  sensor <<END
cat >/usr/local/sbin/tune-$1 <<'SCRIPT'
#!/bin/bash -e
$(cat)
SCRIPT
cat >/etc/systemd/system/tune-$1.service <<'UNIT'
[Unit]
After=sys-subsystem-net-devices-$1.device
Wants=sys-subsystem-net-devices-$1.device
Before=suricata.service

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/local/sbin/tune-$1

[Install]
WantedBy=multi-user.target
UNIT
printf '%s\n' '[Match]' Name=$1 '[Network]' LinkLocalAddressing=no IPv6AcceptRA=no >/etc/systemd/network/10-$1.network
chmod +x /usr/local/sbin/tune-$1
systemctl enable --no-reload --quiet tune-$1
/usr/local/sbin/tune-$1
END
  wait_for_link "$1"
}

stop_irqbalance() { sensor <<<'systemctl stop irqbalance; systemctl disable --no-reload --quiet irqbalance'; }

# capture_yaml PORT FANOUT THREADS [KEY: VALUE]...: print the YAML for one port. Counters are refreshed often,
# so that a scenario need not wait for them.
capture_yaml() {
  printf '%s\n' 'stats.interval: 2' af-packet:
  entry_yaml "$@"
}

# entry_yaml PORT FANOUT THREADS [KEY: VALUE]...: print a further entry. A given key replaces the usual one.
entry_yaml() {
  echo "  - interface: $1"
  printf '    %s\n' "${@:4}" "cluster-type: $2" "threads: $3" 'cluster-id: 99' 'defrag: yes' 'tpacket-v3: yes' \
    'ring-size: 8192' 'block-size: 131072' | awk '!seen[$1]++'
}

# affinity_yaml MANAGEMENT-CPUS WORKER-CPUS: each a range.
affinity_yaml() {
  cat <<END
threading:
  set-cpu-affinity: yes
  cpu-affinity:
    - management-cpu-set:
        cpu: ["$1"]
    - worker-cpu-set:
        cpu: ["$2"]
        mode: exclusive
END
}

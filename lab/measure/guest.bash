# What lab_sensor.py runs in the virtual sensor. A fork is slow there, so these make few.

EVE=/var/log/suricata/eve.json

suricata_pid() { systemctl show --property MainPID --value suricata; }
resident_kib() { awk '/^VmRSS/ { print $2 }' "/proc/$(suricata_pid)/status"; }

# within SECONDS COMMAND...
within() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || return 1
    sleep 1
  done
}

has_link() { [[ $(</sys/class/net/cap0/operstate) == up ]]; }
wait_for_link() { within 60 has_link; }

wait_for_capture() {
  within 400 grep -qi "^\[$(suricata_pid) .*engine started" /var/log/suricata/suricata.log ||
    ! tail -n 20 /var/log/suricata/suricata.log
}

# Sets `packets` and `drops`, which Suricata brings up to date each second.
read_port() {
  local answer
  answer=$(suricatasc -c 'iface-stat cap0')
  [[ $answer =~ \"pkts\":\ *([0-9]+) ]] && packets=${BASH_REMATCH[1]}
  [[ $answer =~ \"drop\":\ *([0-9]+) ]] && drops=${BASH_REMATCH[1]}
}

# A worker that has packets left is running, or waits for a CPU.
workers_rest() {
  local stat file
  for file in "/proc/$1/task"/*/stat; do
    read -r stat <"$file"
    [[ $stat != *'(W#'*') '[RD]' '* ]] || return 1
  done
}

# counted COMMAND...: prints when it began and the packets and drops that it caused, and then the new alerts.
counted() {
  local began=$EPOCHREALTIME packets drops packets_before drops_before offset pid last='' now=''
  pid=$(suricata_pid)
  offset=$(stat -c %s "$EVE")
  read_port
  packets_before=$packets drops_before=$drops
  "$@" >/dev/null
  until [[ -n $now && $now == "$last" ]]; do
    sleep 1.2
    within 120 workers_rest "$pid"
    read_port
    last=$now now="$packets $drops"
  done
  echo "$began $((packets - packets_before)) $((drops - drops_before))"
  tail -c +$((offset + 1)) "$EVE" | grep -F '"event_type":"alert"' || true
}

# alerted COMMAND...: prints when it began, and then the new alerts, once the log has stopped growing.
alerted() {
  local offset last='' now=''
  offset=$(stat -c %s "$EVE")
  echo "$EPOCHREALTIME"
  "$@" >/dev/null
  until [[ -n $now && $now == "$last" ]]; do
    sleep 3
    last=$now now=$(grep -cF '"event_type":"alert"' "$EVE" || true)
  done
  tail -c +$((offset + 1)) "$EVE" | grep -F '"event_type":"alert"' || true
}

# The mean CPU use of the workers over five seconds.
idle_percent() {
  top -H -b -w 100 -n 2 -d 5 -p "$(suricata_pid)" |
    awk '/^top/ { screen++ } screen == 2 && /W#/ { sum += $9; workers++ } END { printf "%.0f\n", sum / workers }'
}

start_suricata() { systemctl start suricata && wait_for_capture; }

# start_with METHOD: two RX queues with a symmetric hash. DPDK sets those itself.
start_with() {
  sed "s/--af-packet/--$1/" /usr/lib/systemd/system/suricata.service >/etc/systemd/system/suricata.service
  systemctl daemon-reload
  if [[ $1 == dpdk ]]; then
    echo 64 >/sys/devices/system/node/node0/hugepages/hugepages-2048kB/nr_hugepages
    ip link set dev cap0 down
    driverctl --nosave set-override 0000:81:00.0 vfio-pci
  else
    ethtool -L cap0 combined 2
    ethtool -X cap0 hkey "$(symmetric_key)"
    ethtool -K cap0 gro off
  fi
  start_suricata
  # AF_XDP and DPDK reset the link as they start, and with DPDK no interface shows when it is back.
  sleep 10
}

# The port's own packets would be counted with those sent.
no_chatter() { echo 1 >/proc/sys/net/ipv6/conf/cap0/disable_ipv6; }

# Microsoft's key, which many drivers start with.
usual_key() { echo 6d:5a:56:da:25:5b:0e:c2:41:67:25:3d:43:a3:8f:b0:d0:ca:2b:cb:ae:7b:30:b4:77:cb:2d:a3:80:30:f2:0c:6a:42:b7:3b:be:ac:01:fa; }
symmetric_key() { printf '6d:5a:%.0s' {1..19} && echo 6d:5a; }

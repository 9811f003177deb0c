# Start, watch and end the QEMU process whose files are in $VM.

has_kvm() { [[ -w /dev/kvm ]] && grep -qwE 'vmx|svm' /proc/cpuinfo; }

# Fill the array `machine` from machine.json, and from machine-$LAB_MACHINE.json over it. Each socket is a NUMA node.
# cards.jq says why guest_announce is off.
describe_machine() {
  local accel=tcg,thread=${LAB_THREADS:-single} cpu='' description
  description=$(jq --slurp add "$LAB/machine.json" ${LAB_MACHINE:+"$LAB/machine-$LAB_MACHINE.json"}) ||
    die "no machine '${LAB_MACHINE:-}'"
  if has_kvm; then accel=kvm cpu=host,topoext=on; fi
  mapfile -t machine < <(
    jq -r --arg cpu "$cpu" '(.cores * .threads) as $cpus |
      "-cpu", if $cpu == "" then .emulated_cpu else $cpu end,
      "-smp", "sockets=\(.sockets),cores=\(.cores),threads=\(.threads)",
      "-m", "\(.sockets * .mib_per_node)M",
      (select(.iommu) | "-machine", "kernel-irqchip=split", "-device", "intel-iommu,intremap=on"),
      "-device", "virtio-net-pci,netdev=mgmt,bus=pcie.0,mac=\(.management_mac),guest_announce=off,romfile=",
      (range(.sockets) as $node |
        "-object", "memory-backend-ram,id=ram\($node),size=\(.mib_per_node)M",
        "-numa", "node,nodeid=\($node),memdev=ram\($node),cpus=\($node * $cpus)-\(($node + 1) * $cpus - 1)")
      ' <<<"$description"
    jq -r -f "$LAB/cards.jq" <<<"$description"
  )
  machine+=(
    -nodefaults -display none -machine 'q35,sata=off,smm=off,vmport=off,i8042=off' -accel "$accel"
    -netdev 'user,id=mgmt,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:0-:22'
    -drive 'if=none,id=disk,file=disk.qcow2,cache=unsafe' -device 'virtio-blk-pci,drive=disk,bus=pcie.0'
    -global migration.announce-rounds=0 # or a restored card would send frames of its own
    -monitor 'unix:monitor,server=on,wait=off'
  )
}

# Taps are ports of the host's kernel, so a QEMU that has any runs in a network namespace of its own.
has_taps() { [[ ${machine[*]-} == *'-netdev tap,'* ]]; }

# QEMU holds this lock for as long as it lives, so a stale process id is never trusted.
qemu_is_running() { [[ -e $VM/lock ]] && ! flock --nonblock --shared "$VM/lock" true; }

process_is_alive() {
  local stat
  { read -r stat <"/proc/$1/stat"; } 2>/dev/null && [[ ${stat##*) } != Z* ]]
}

# guard OWNER SECONDS COMMAND...: run the command until it ends, the process OWNER ends, or time is up.
# The kernel ends the command if this shell is killed.
guard() {
  local owner=$1 deadline=$((SECONDS + $2)) child
  setpriv --pdeathsig KILL "${@:3}" &
  child=$!
  while process_is_alive "$child"; do
    if ((SECONDS >= deadline)); then
      say "the guest was ended at its deadline of $2 s"
      break
    fi
    [[ -z $owner ]] || process_is_alive "$owner" || break
    sleep 0.5
  done
  kill -KILL "$child" 2>/dev/null || wait "$child" || say "the guest ended with status $?"
}

# start_qemu DISK FORMAT [ARGUMENT]...: start the machine on a throwaway overlay of DISK.
start_qemu() {
  local fd namespace=()
  rm -f "$VM"/{monitor,pid,ssh}
  if has_taps; then
    ln -sf "$LAB/tap-hub" "$VM/"
    namespace=(unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh)
  fi
  qemu-img create -q -f qcow2 -b "$1" -F "$2" "$VM/disk.qcow2"
  (
    cd "$VM" || exit
    # The guest must not hold its caller's pipes or locks open.
    for fd in /proc/"$BASHPID"/fd/*; do
      fd=${fd##*/}
      ((fd <= 2)) || exec {fd}>&-
    done
    set -m # a process group of its own, so that a kept guest outlasts the command that started it
    guard "${LAB_OWNER:-}" "${LAB_DEADLINE:-7200}" flock --no-fork lock "${namespace[@]}" \
      qemu-system-x86_64 "${machine[@]}" -pidfile pid \
      -chardev "file,id=console,append=on,path=${console//,/,,}" -serial chardev:console \
      "${@:3}" </dev/null >>"$console" 2>&1 &
  )
  wait_until 20 test -S "$VM/monitor" || die "QEMU did not start: $(tail -n 3 "$console")"
}

stop_qemu() {
  if qemu_is_running; then
    kill -KILL "$(<"$VM/pid")" 2>/dev/null || true
    flock --wait 20 "$VM/lock" true || die "QEMU did not end"
  fi
}

monitor() { printf '%s\n' "$@" | socat -t 60 - "UNIX-CONNECT:$VM/monitor" | tr -d '\r'; }

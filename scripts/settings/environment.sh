# Variables that choose and steer Suricata's allocator. The target is an instance. Keys: LD_PRELOAD, GLIBC_TUNABLES.
# `apply` turns such a step into a drop-in for the instance's unit.
setting environment 114 restart

environment_describe() {
  while shift && (($#)); do
    by_hand "Start Suricata with $1=$2 in its environment. With systemd, use Environment= in a drop-in."
    shift
  done
}

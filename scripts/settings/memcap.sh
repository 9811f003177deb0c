# Memcaps that change in a running Suricata, and in its file. The target is an instance; in the journal, its main file.
# A plan has them as `yaml`, and apply/memcaps.sh finds out whether they can do without a restart.
import core/live-memcaps settings/yaml
setting memcap 115 live

memcap_describe() {
  local socket at values=("${@:2}")
  fact socket SURICATA "$1" socket
  restore_text socket "$socket"
  for ((at = 0; at < ${#values[@]}; at += 2)); do by_memcap_set "$socket" "${values[@]:at:2}"; done
  yaml_describe "$@"
  by_hand 'memcap-set takes effect immediately. The edit keeps the new value for the next start.'
}

# by_memcap_set SOCKET KEY SIZE
by_memcap_set() { by_command suricatasc -c "memcap-set ${MEMCAP_ON_SOCKET[$2]} $3" "$1"; }

# Asks ethtool about one port. collect/ports.sh runs this under a time limit.
# Usage: bash ports-ethtool.sh FOLDER SCRATCH-FILE PORT
set -u
folder=$1 scratch=$2 port=$3

# ask GROUP LINES ARGUMENT...: adds the lines that match to FOLDER/GROUP, and any failure to GROUP.error.
ask() {
  local file=$folder/$1 wanted=${2:-^} lines line status=0
  ethtool "${@:3}" >"$scratch" 2>"$scratch.error" || status=$?
  mapfile -t lines <"$scratch"
  ((${#lines[@]} == 0)) || for line in "${lines[@]}"; do
    [[ ! $line =~ $wanted ]] || printf '%s\n' "$line"
  done >>"$file"
  ((status)) || return 0
  mapfile -t -n 5 lines <"$scratch.error"
  ((status != 127)) || lines=("it is not installed")
  printf '%s\n' "${lines[@]:-status $status}" >"$file.error"
  return 1
}

ask driver '' -i "$port"
# The rest of this one can hold a Wake-on-LAN password.
ask link '^[[:space:]]*(Speed|Duplex|Link detected):' "$port"
ask channels '' -l "$port"
ask ring '' -g "$port"
ask offloads '' -k "$port"
ask coalesce '' -c "$port"
ask pause '' -a "$port"
ask rss '' -x "$port"
for kind in tcp4 udp4 tcp6 udp6; do
  ask fields '' -n "$port" rx-flow-hash "$kind" || break
done
# The rest of a rule is the addresses that it matches.
ask rules '^[[:space:]]*(Total [0-9]+ rules|Filter:|Action:)' -n "$port"
ask flags '' --show-priv-flags "$port"
exit 0

# The number of queues. Key: combined, or rx where the driver keeps the two directions apart.
import settings/rss
setting channels 30 link-reset port volatile profile

# The kernel refuses to remove a queue that a table set by hand still names, and does not show whether it was so set.
# Only a port that shows a table gets -X: on some kernels, a virtio port without one never answers.
channels_describe() {
  local slots queues most words table=default
  fact queues PORT "$1" queues
  fact most PORT "$1" queues_hashable
  # The default table is refused where it would name queues that the hash cannot reach.
  ((${queues:-0} <= ${most:-${queues:-0}})) || table="equal $3"
  if fact slots PORT "$1" rss_slots; then
    rss_words "$1" table "$table"
    by_attempt ethtool -X "${words[@]}"
  fi
  by_command ethtool -L "$@"
}

channels_write() {
  local lacking table
  tool ethtool -L "$@" 2>/dev/null && return
  if query_ethtool rss -x "$1" 2>/dev/null && [[ -n ${ETHTOOL[rss_table]-} ]]; then
    for table in default "equal $3"; do perform rss_describe "$1" table "$table" 2>/dev/null && break; done
  fi
  tool ethtool -L "$@"
}

channels_read() { query_ethtool channels -l "$1" && from_ethtool "$2" "channels_$2"; }

channels_limit() { limit=queues; }

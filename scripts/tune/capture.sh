# Opens the user's capture for `tune`, and says what it contains. Suricata itself reads and copies the packets.
import core/{input,records,shares,words} tune/subject

CAPTURE_MOST_BYTES=$((1 << 30))
# Enough of a file's start to tell the size of its packets.
CAPTURE_GLANCE_BYTES=$((4 << 20))
# A few bad checksums are traffic. From this share on, in millionths, they are the work of an offload. Our estimate.
OFFLOADED_CHECKSUMS=10000

# READ is about the last scan: packets, bytes, tcp, bad_checksums, and Suricata's first error.
declare -gA PCAP=() READ=()

# read_capture FILE MOST_PACKETS: fills PCAP, and writes capture.json and survey.json into $TUNE. Dies on bad input.
# PCAP[path] is a plain pcap file that ends with a whole packet. It has about MOST_PACKETS at most, and only those
# that pass the sensor's capture filter.
read_capture() {
  local name=$1 most=$2 raw=$TUNE/capture.raw limited=false damage='' sentence
  [[ $name != - ]] || name='standard input'
  PCAP=([path]=$TUNE/capture.pcap [bad_checksums]='')
  # Suricata may run as a user who cannot read our own files.
  cat -- "$SCRIPTS/tune/capture.yaml" >"$TUNE/capture.yaml" || die "cannot write to $WORK"
  unpack_capture "$1"
  survey_capture "$raw"
  [[ $limited == true ]] || damage=${damage:-${READ[error]}}
  rm -f -- "$raw"
  # The packets may be smaller than those at the start.
  while ((READ[packets] > most + most / 10)); do
    mv -- "${PCAP[path]}" "$raw"
    cut_capture "$raw" $(((READ[bytes] + 16 * READ[packets]) * most / READ[packets]))
    survey_capture "$raw"
    rm -f -- "$raw"
  done
  # Suricata does not follow a flow with bad checksums, so its protocol is not known yet.
  if exceeds "${READ[bad_checksums]}" "${READ[tcp]}" "$OFFLOADED_CHECKSUMS"; then
    share_of 'PCAP[bad_checksums]' "${READ[bad_checksums]}" "${READ[tcp]}" 'TCP packets'
    scan_capture "${PCAP[path]}" flows -k none
  fi
  describe_capture
  find_heavy_flows
  while IFS= read -r sentence; do tune_note "$sentence"; done < <(jq -r '.notes[]' "$TUNE/survey.json")
  [[ -z ${PCAP[bad_checksums]} ]] || PCAP[bad_checksums]=yes
}

# unpack_capture FILE: puts as much of it as will be used into $raw.
unpack_capture() {
  local why free most_bytes=$CAPTURE_MOST_BYTES
  ! why_unreadable why "$1" || die "cannot read $name: $why"
  [[ ! -d $1 ]] || die "$name is a directory; name one capture file"
  # The packets are stored up to three times: as given, copied, and divided by protocol.
  free=$(df --output=avail -B1 -- "$TUNE" | tail -n 1)
  ((free / 4 >= most_bytes)) || most_bytes=$((free / 4))
  ((most_bytes >= CAPTURE_GLANCE_BYTES)) || die "${TMPDIR:-/tmp} is full; set TMPDIR to a directory with more space"
  read_bytes "$1" | {
    dd bs="$CAPTURE_GLANCE_BYTES" count=1 iflag=fullblock status=none >"$raw"
    # A pipe can be read only once, so its start decides here how much more is read.
    if (($(stat -c %s -- "$raw") == CAPTURE_GLANCE_BYTES)); then
      scan_capture "$raw" count
      ((READ[packets])) || exit 0
      ((most > most_bytes * READ[packets] / CAPTURE_GLANCE_BYTES)) || most_bytes=$((CAPTURE_GLANCE_BYTES * most / READ[packets]))
      ((most_bytes <= CAPTURE_GLANCE_BYTES)) || head -c $((most_bytes - CAPTURE_GLANCE_BYTES)) >>"$raw"
      [[ $(head -c 1 | wc -c) == 0 ]] || : >"$raw.limited"
    fi
  }
  [[ ! -e $raw.limited ]] || limited=true
  if input_problem why; then
    [[ -s $raw ]] || die "cannot read $name: $why"
    damage=$why
  fi
  [[ -s $raw ]] || die "$name is empty"
  case $(od -An -N4 -tx1 -- "$raw" | tr -d ' ') in
    d4c3b2a1 | a1b2c3d4 | 4d3cb2a1 | a1b23c4d | 34cdb2a1 | a1b2cd34 | 0a0d0d0a) ;;
    *) die "$name is not a pcap or pcapng file; make one with 'tcpdump -i INTERFACE -w FILE'" ;;
  esac
}

cut_capture() {
  truncate -s "$2" -- "$1"
  limited=true
}

# survey_capture FILE: copies its whole packets to PCAP[path], and logs its flows.
survey_capture() {
  local filter=${BASELINE[filter]-}
  scan_capture "$1" 'flows copy' -k all ${filter:+"$filter"}
  if ((READ[packets] == 0)); then
    [[ ${READ[error]} != @(''|*'first packet timestamp'*) ]] ||
      die "$name contains no complete packet${filter:+ that passes the capture filter: $filter}"
    die "Suricata cannot read $name: ${READ[error]}"
  fi
  keep_copy "${PCAP[path]}" || die "cannot copy $name into ${TMPDIR:-/tmp}: ${READ[error]:-Suricata wrote no packet}"
}

# scan_capture FILE 'count|flows|copy...' [SURICATA-ARGUMENT...]: fills READ. The logs are in $TUNE/scan.
scan_capture() {
  local folder=$TUNE/scan outputs=() error
  rm -rf -- "$folder" && mkdir -m 770 -- "$folder"
  ! has flows "$2" || outputs+=(--set outputs.1.eve-log.enabled=yes)
  ! has copy "$2" || outputs+=(--set outputs.2.pcap-log.enabled=yes)
  run_scanner -l "$folder" -r "$1" "${outputs[@]}" "${@:3}" >"$folder/output"
  logged_error error "$folder/output"
  error=${error#*: *: } error=${error#error code -1 }
  READ[error]=${error% for /*}
  read -r 'READ[packets]' 'READ[bytes]' 'READ[tcp]' 'READ[bad_checksums]' < <(tail -n 1 -- "$folder/counters.json" 2>/dev/null |
    jq -rs '.[0].stats | [.decoder.pkts, .decoder.bytes, .decoder.tcp, .tcp.invalid_checksum | . // 0] | @tsv')
}

# Where it finds no packet to read, Suricata waits a minute for its reader before it ends. So it is ended then.
run_scanner() {
  local pid line
  {
    read -r pid
    echo "$pid" >>"$TUNE/children"
    while IFS= read -r line; do
      printf '%s\n' "$line"
      [[ $line != *'reader thread failed to initialize'* ]] || kill -KILL "$pid" 2>/dev/null
    done
  } < <(
    echo "$BASHPID"
    exec "${AS_ITS_USER[@]}" env -i PATH="$PATH" LD_LIBRARY_PATH="${ITS_ENVIRONMENT[LD_LIBRARY_PATH]-}" \
      "$SURICATA_BINARY" -c "$TUNE/capture.yaml" --disable-detection "$@" </dev/null 2>&1
  )
}

keep_copy() {
  local copies=("$TUNE"/scan/copy*)
  ((${#copies[@]} == 1)) && mv -- "${copies[0]}" "$1"
}

# copy_packets FROM TO [FILTER]: fills READ. Fails if no packet was copied.
copy_packets() { scan_capture "$1" copy -k none "${@:3}" && ((READ[packets])) && keep_copy "$2"; }

describe_capture() {
  touch "$TUNE/scan/flows.json"
  jq_with_modules -n -f tune/capture-survey.jq --slurpfile counters "$TUNE/scan/counters.json" --arg name "$name" \
    --argjson limited "$limited" --arg damage "$damage" --arg bad_checksums "${PCAP[bad_checksums]}" \
    <"$TUNE/scan/flows.json" >"$TUNE/survey.json" || die "cannot read the flows of $name"
  jq .capture "$TUNE/survey.json" >"$TUNE/capture.json"
  read -r 'PCAP[packets]' 'PCAP[bytes]' 'PCAP[seconds]' < <(jq -r '[.packets, .bytes, .seconds] | @tsv' "$TUNE/capture.json")
}

# Writes flows.json. Suricata sees into tunnels and a filter does not, so each filter is tried on the capture.
find_heavy_flows() {
  local packets filter matched=''
  read -r packets filter < <(jq_with_modules -r 'include "tune/capture-filters";
    .flows | map(select(.match)) | "\(map(.packets) | add // 0) \(together)"' <"$TUNE/survey.json")
  ((packets == 0)) || scan_capture "${PCAP[path]}" count -k none "$filter"
  # Where they match all together, as is usual, no more scans are needed.
  ((READ[packets] >= packets)) || while IFS= read -r filter; do
    READ[packets]=0
    [[ -z $filter ]] || scan_capture "${PCAP[path]}" count -k none "$filter"
    matched+=${matched:+,}${READ[packets]}
  done < <(jq -r '.flows[].match // ""' "$TUNE/survey.json")
  jq_with_modules -f tune/capture-flows.jq --argjson matched "[$matched]" <"$TUNE/survey.json" >"$TUNE/flows.json"
  PCAP[heavy_filter]=$(jq -r '.filter // ""' "$TUNE/flows.json")
  PCAP[heavy_gives_up]=$(jq -r '.gives_up // ""' "$TUNE/flows.json")
}

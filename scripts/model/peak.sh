# The peak load that an operator states, on the command line or in the site file.

PEAKS=(rate flows)
declare -grA PEAK_FORMS=([rate]='bits per second from 1M to 10T, such as 500M or 2.5G'
  [flows]='a whole number from 1 to 1000000000')

# Turns --rate and --flows into plain numbers.
read_peak_options() {
  local name value
  for name in "${PEAKS[@]}"; do
    [[ -n ${OPTION[$name]-} ]] || continue
    "parse_peak_$name" value "${OPTION[$name]}" || die "--$name takes ${PEAK_FORMS[$name]}, not '${OPTION[$name]}'"
    OPTION[$name]=$value
  done
}

# parse_peak_rate VARIABLE TEXT: 10G, 2.5gbit, 40 Gbit/s, 100Mbps or a bare number; powers of 1000.
parse_peak_rate() {
  local _unit _fraction _bits
  local -A _units=([none]=1 [k]=1000 [m]=1000000 [g]=1000000000 [t]=1000000000000)
  [[ ${2,,} =~ ^([0-9]{1,14})(\.([0-9]+))?\ ?([kmgt])?(b|bps|b/s|bit|bits|bit/s)?$ ]] || return 1
  _unit=${_units[${BASH_REMATCH[4]:-none}]}
  ((10#${BASH_REMATCH[1]} <= 10 ** 13 / _unit)) || return 1
  _fraction=${BASH_REMATCH[3]}000
  _bits=$((10#${BASH_REMATCH[1]} * _unit + 10#${_fraction:0:3} * _unit / 1000))
  printf -v "$1" %s "$_bits"
  ((_bits >= 10 ** 6 && _bits <= 10 ** 13))
}

# parse_peak_flows VARIABLE TEXT
parse_peak_flows() {
  [[ $2 =~ ^[0-9]{1,15}$ ]] && ((10#$2 >= 1 && 10#$2 <= 10 ** 9)) && printf -v "$1" %s $((10#$2))
}

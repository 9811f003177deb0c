# Numbers and lists as people read and write them. Results go into the variable named first.

# has WORD LIST: whether a list of words apart by spaces holds this one.
has() { [[ " $2 " == *" $1 "* ]]; }

# listed VARIABLE ITEM...: "a, b and c". Past eight items, the rest are counted.
listed() {
  local _items=("${@:2}") _text
  ((${#_items[@]} <= 8)) || _items=("${_items[@]:0:7}" "$((${#_items[@]} - 7)) more")
  if ((${#_items[@]} < 2)); then
    _text=${_items[0]-}
  else
    printf -v _text '%s, ' "${_items[@]:0:${#_items[@]}-1}"
    _text="${_text%, } and ${_items[-1]}"
  fi
  printf -v "$1" %s "$_text"
}

# counted VARIABLE NUMBER NOUN: "1 queue", "4 queues".
counted() {
  if [[ $2 == 1 ]]; then printf -v "$1" '1 %s' "$3"; else printf -v "$1" '%s %ss' "$2" "$3"; fi
}

# scaled VARIABLE NUMBER STEP UNIT...: the number in the largest unit that it fills, to one decimal.
scaled() {
  local _variable=$1 _number=$2 _step=$3 _unit=1 _tenths
  shift 3
  while (($# > 1 && _number / _unit >= _step)); do
    _unit=$((_unit * _step))
    shift
  done
  _tenths=$((10 * (_number / _unit) + (_number % _unit * 10 + _unit / 2) / _unit))
  _tenths=$((_tenths / 10)).$((_tenths % 10))
  printf -v "$_variable" '%s %s' "${_tenths%.0}" "$1"
}

show_bytes() { scaled "$1" "$2" 1024 B KiB MiB GiB TiB; }
show_bit_rate() { scaled "$1" "$2" 1000 bit/s kbit/s Mbit/s Gbit/s; }
show_packet_rate() { scaled "$1" "$2" 1000 pps kpps Mpps; }

# show_percent VARIABLE PART WHOLE: as in model/funnel.jq. It never rounds a loss down to nothing, nor up to everything.
# WHOLE is above zero.
show_percent() {
  local _part=$2 _whole=$3 _step _text
  while ((_whole > 1 << 45)); do _part=$((_part >> 8)) _whole=$((_whole >> 8)); done
  if (($2 && _part * 10000 < _whole)); then
    _text='under 0.01'
  elif (($2 < $3 && _part * 10000 >= _whole * 9995)); then
    _text=99.9
  else
    _step=$((_part * 1000 < _whole ? 1 : _part * 10 < _whole ? 10 : 100))
    _part=$(((_part * 100000 / _step + _whole / 2) / _whole)) _step=$((_part * _step))
    printf -v _text %d.%03d $((_step / 1000)) $((_step % 1000))
    _text=${_text%%+(0)}
  fi
  printf -v "$1" %s%% "${_text%.}"
}

# Bash compiles a regular expression each time, and an audit asks for the same few sizes hundreds of times.
declare -gA PARSED_SIZES=()

# parse_size VARIABLE TEXT: bytes, from a size as Suricata 7 or 8 writes it (64mb, 1.5 GiB, 4096).
parse_size() {
  local _text=size/$2
  [[ -n ${PARSED_SIZES[$_text]-} ]] || work_out_size "$2" || return 1
  printf -v "$1" %s "${PARSED_SIZES[$_text]}"
}

work_out_size() {
  local _unit=1 _fraction
  [[ ${1,,} =~ ^\ *([0-9]{1,15})(\.([0-9]*))?\ *(([kmgt])i?b)?\ *$ ]] || return 1
  case ${BASH_REMATCH[5]} in
    k) _unit=$((1 << 10)) ;;
    m) _unit=$((1 << 20)) ;;
    g) _unit=$((1 << 30)) ;;
    t) _unit=$((1 << 40)) ;;
  esac
  ((10#${BASH_REMATCH[1]} < (1 << 60) / _unit)) || return 1
  _fraction=${BASH_REMATCH[3]}000
  PARSED_SIZES[$_text]=$((10#${BASH_REMATCH[1]} * _unit + 10#${_fraction:0:3} * _unit / 1000))
}

# quoted VARIABLE WORD...: one line that a shell reads back as exactly these words.
quoted() {
  local _word _text=
  for _word in "${@:2}"; do
    [[ -n $_word && $_word != *[!A-Za-z0-9_@%+=:,./-]* ]] || _word="'${_word//\'/\'\\\'\'}'"
    _text+=" $_word"
  done
  printf -v "$1" %s "${_text# }"
}

# Shares of a count, in millionths. core/shares.awk has the same rules.
import core/words

# Fewer events than this are a handful, whatever their share.
FEWEST_EVENTS=50

# exceeds PART WHOLE MILLIONTHS: whether PART is more than a handful, and at least that share of WHOLE.
exceeds() { (($1 >= FEWEST_EVENTS)) && has_share "$@"; }

has_share() {
  local part=$1 whole=$2
  while ((part > 1 << 40 || whole > 1 << 40)); do part=$((part >> 8)) whole=$((whole >> 8)); done
  ((part * 1000000 >= whole * $3))
}

# show_limit VARIABLE MILLIONTHS: "0.1%".
show_limit() {
  local _text
  printf -v _text %d.%04d $(($2 / 10000)) $(($2 % 10000))
  _text=${_text%%+(0)}
  printf -v "$1" %s%% "${_text%.}"
}

# share_of VARIABLE PART WHOLE NOUN: "177 of 5905 packets (3%)".
share_of() {
  local _percent _whole=$(($3 > $2 ? $3 : $2))
  show_percent _percent "$2" $((_whole ? _whole : 1))
  printf -v "$1" '%s of %s %s (%s)' "$2" "$_whole" "$4" "$_percent"
}

# show_span VARIABLE SECONDS: "8 s", "12 min", "3 h", "2 days".
show_span() {
  if (($2 < 120)); then
    printf -v "$1" '%s s' "$2"
  elif (($2 < 7200)); then
    printf -v "$1" '%s min' $(($2 / 60))
  elif (($2 < 172800)); then
    printf -v "$1" '%s h' $(($2 / 3600))
  else
    printf -v "$1" '%s days' $(($2 / 86400))
  fi
}

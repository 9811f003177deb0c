# The journal: what each run of `apply` found, written to disk before its first change.
#
# Each line is a word, a tab, its fields, and a tab and a full stop that show it to be whole.
#   format    1
#   run       TIME BOOT-ID NETWORK [FIRST]    opens a run; NETWORK is the namespace that it ran in.
#                               With FIRST it is a revert under way, of that run and those after it
#   card      PORT CARD         the card that the port was. Runs of release 0.1.0 have no such line
#   was       a step            the values that it found. One that no `set` changes was only noted
#   set       a step            the values that it wanted. With no values: those were refused
#   restart   KEY VALUE...      a Suricata that it restarts, and how
#   done      [left]            the run reached its end. With `left`, it is what a revert could not undo
import settings/shared/card settings/shared/step

JOURNAL_FORMAT=1
STATE=$ROOT/var/lib/suritune
JOURNAL=$STATE/journal

boot_id() {
  printf -v "$1" unknown
  [[ ! -r $ROOT/proc/sys/kernel/random/boot_id ]] || read -r "${1?}" <"$ROOT/proc/sys/kernel/random/boot_id"
}

# network_id VARIABLE: `host` or `other`, a colon, and a name for the namespace that lasts until a reboot.
network_id() {
  local _whose=host _name=fake
  if [[ -z $ROOT ]]; then
    [[ ! -e /proc/1/ns/net || /proc/1/ns/net -ef /proc/self/ns/net ]] || _whose=other
    _name=$(readlink /proc/self/ns/net)
  fi
  printf -v "$1" %s "$_whose:${_name#net:}"
}

# refuse_other_network FIRST: a port of the same name in another namespace is another port.
refuse_other_network() {
  local run boot network
  boot_id boot
  network_id network
  for ((run = $1; run < ${#RUN_WAS[@]}; run++)); do
    [[ ${RUN_NETWORK[run]} == "$network" ]] ||
      [[ ${RUN_BOOT[run]} != "$boot" && ${RUN_NETWORK[run]%%:*} == "${network%%:*}" ]] ||
      die "the apply of ${RUN_TIME[run]} ran in another network namespace (${RUN_NETWORK[run]}); run this command in that namespace"
  done
}

# Fills arrays by run: RUN_TIME, RUN_BOOT, RUN_NETWORK, RUN_UNDOES, RUN_OFFSET (where it starts), RUN_DONE, RUN_TUNED
# (it wanted something that a reboot loses), and RUN_WAS, RUN_SET and RUN_RESTART, a line each. JOURNAL_END is where
# the last whole line ends. REFUSED_IN has, by KIND TARGET KEY VALUE, the boot in which that was refused.
# By port, LAST_CARD has the latest card on record, and FORMER_CARD one that has been replaced.
read_journal() {
  local line word rest run=-1 number=0 kind target pairs
  RUN_TIME=() RUN_BOOT=() RUN_NETWORK=() RUN_UNDOES=() RUN_OFFSET=() RUN_DONE=() RUN_TUNED=()
  RUN_WAS=() RUN_SET=() RUN_RESTART=() RUN_CARDS=() JOURNAL_END=0
  declare -gA REFUSED_IN=() LAST_CARD=() FORMER_CARD=()
  [[ -e $JOURNAL ]] || return 0
  [[ -r $JOURNAL ]] || die "$JOURNAL: permission denied; run it with sudo"
  # A last line that was cut off has no line end, and so is not read. Nothing had been changed by then.
  while IFS= read -r line; do
    number=$((number + 1))
    word=${line%%$'\t'*} rest=${line:${#word}+1:${#line}-${#word}-3>0?${#line}-${#word}-3:0}
    [[ $line == *$'\t.' && ($word == format || $word == run || $run != -1) ]] || word=damaged
    [[ $word != @(was|set) ]] || unpack_step "$rest" || word=damaged
    ((number > 1)) || [[ $word == format ]] || word=damaged
    case $word in
      format)
        [[ $rest == "$JOURNAL_FORMAT" ]] ||
          die "$JOURNAL has format $rest, and this suritune reads $JOURNAL_FORMAT; use the release that wrote it"
        ;;
      run)
        run=$((run + 1))
        IFS=$'\t' read -r "RUN_TIME[run]" "RUN_BOOT[run]" "RUN_NETWORK[run]" "RUN_UNDOES[run]" <<<"$rest"
        [[ ${RUN_UNDOES[run]} == @(|0|[1-9]*([0-9])) && ${RUN_UNDOES[run]:-0} -le $run ]] || refuse_journal_line
        RUN_OFFSET[run]=$JOURNAL_END
        RUN_DONE[run]='' RUN_TUNED[run]='' RUN_WAS[run]='' RUN_SET[run]='' RUN_RESTART[run]='' RUN_CARDS[run]=''
        ;;
      was) RUN_WAS[run]+=$rest$'\n' ;;
      set)
        ! has_trait volatile || RUN_TUNED[run]=yes
        if ((${#pairs[@]})); then read_wanted; else read_refusal; fi
        ;;
      restart) RUN_RESTART[run]+=$rest$'\n' ;;
      card)
        is_card_entry "$rest" || refuse_journal_line
        RUN_CARDS[run]+=$rest$'\n' LAST_CARD[${rest%%$'\t'*}]=${rest#*$'\t'}
        ;;
      done) RUN_DONE[run]=${rest:-yes} ;;
      *) refuse_journal_line ;;
    esac
    JOURNAL_END=$((JOURNAL_END + ${#line} + 1))
  done <"$JOURNAL"
  drop_former_cards
}

# What a run found and wanted on a card means nothing for another card of the same name, so it is left out.
# A run that names no card is taken to have had that of the next run that does.
drop_former_cards() {
  local run port card
  local -A card_in=()
  for ((run = ${#RUN_WAS[@]} - 1; run >= 0; run--)); do
    while IFS=$'\t' read -r port card; do [[ -z $port ]] || card_in[$port]=$card; done <<<"${RUN_CARDS[run]}"
    for port in "${!card_in[@]}"; do
      is_other_card "$port" "${card_in[$port]}" || continue
      : "${FORMER_CARD[$port]:=${card_in[$port]}}"
      drop_port "RUN_WAS[run]" "$port"
      drop_port "RUN_SET[run]" "$port"
    done
  done
}

# drop_port VARIABLE PORT: from those lines of steps.
drop_port() {
  local _line _others='' _its kind target pairs
  while IFS= read -r _line; do
    unpack_step "$_line" || continue
    port_of_step _its && [[ $_its == "$2" ]] || _others+=$_line$'\n'
  done <<<"${!1}"
  printf -v "$1" %s "$_others"
}

refuse_journal_line() { die "$JOURNAL: line $number is damaged; nothing was changed" 'fix or remove that line, then try again'; }

read_wanted() {
  RUN_SET[run]+=$rest$'\n'
  ((${#REFUSED_IN[@]} == 0)) || mark_refused ''
}

# Takes back what this run wanted of that kind and target.
read_refusal() {
  local wanted lines
  mapfile -t lines <<<"${RUN_SET[run]%$'\n'}"
  RUN_SET[run]=''
  for wanted in "${lines[@]}"; do
    if [[ $wanted == "$rest"$'\t'* ]]; then
      unpack_step "$wanted" && mark_refused "${RUN_BOOT[run]}"
    else
      RUN_SET[run]+=${wanted:+$wanted$'\n'}
    fi
  done
}

mark_refused() {
  local at
  for ((at = 0; at < ${#pairs[@]}; at += 2)); do REFUSED_IN["$kind $target ${pairs[*]:at:2}"]=$1; done
}

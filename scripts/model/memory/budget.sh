# Shares RAM out among rings and memcaps. sizing.sh says what each needs; this says what each gets.
#
# A pool is memory that can run out: the machine's, a cgroup's or a node's. A claim is one setting, which
# draws on some pools. A pool's reserve is what no setting controls, such as rules. Claims grow only while
# they take at most GROW_PERCENT of their pools, and shrink only once a pool with its reserve is past
# FIT_PERCENT. Nothing moves between the two, so a second sizing finds nothing to change.
import model/memory

# We raise nothing past half of RAM: rule sets and protocol state grow, and logs want page cache.
GROW_PERCENT=50

start_budget() {
  declare -gA POOL_RAM=() POOL_USED=() POOL_RESERVE=() POOL_GROWTH=()
  declare -gA CLAIM=() CLAIM_DRAWS=() CLAIM_LEAST=() CLAIM_NEED=() CLAIM_AIM=() CLAIM_SPARE=()
  CLAIMS=()
}

# add_pool NAME RAM
add_pool() { [[ -n ${POOL_RAM[$1]-} ]] || POOL_RAM[$1]=$2 POOL_USED[$1]=0 POOL_GROWTH[$1]=0; }

# draw AMOUNT 'POOL=BYTES ...': takes AMOUNT times BYTES from each of these pools that exists.
draw() {
  local each pool
  for each in $2; do
    pool=${each%=*}
    [[ -z ${POOL_RAM[$pool]-} ]] || POOL_USED[$pool]=$((${POOL_USED[$pool]} + $1 * ${each##*=}))
  done
}

# reserve BYTES POOL...
reserve() {
  local pool
  for pool in "${@:2}"; do POOL_RESERVE[$pool]=$((${POOL_RESERVE[$pool]-0} + $1)); done
}

# within PERCENT 'POOL=BYTES ...': with their reserves.
within() {
  local each pool
  for each in $2; do
    pool=${each%=*}
    [[ -z ${POOL_RAM[$pool]-} ]] ||
      ((${POOL_USED[$pool]} + ${POOL_RESERVE[$pool]-0} <= ${POOL_RAM[$pool]} * $1 / 100)) || return 1
  done
}

# claims_within PERCENT 'POOL=BYTES ...': without their reserves.
claims_within() {
  local -A POOL_RESERVE=()
  within "$@"
}

# aim_for VARIABLE NEED: twice the need, rounded up to a power of two. The load may then double before the
# value is found short again.
aim_for() { power_of_two "$1" $((2 * $2)); }

# add_claim NAME NOW LEAST NEED 'POOL=BYTES ...' [MOST]: BYTES is what one unit of it costs that pool.
# A claim whose name does not end in `memcap` is a ring's. It grows only if `ask_memory` names it.
add_claim() {
  local aim most=${6-$((1 << 50))}
  aim_for aim "$4"
  while ((aim > most)); do aim=$((aim / 2)); done
  CLAIMS+=("$1")
  CLAIM[$1]=0 CLAIM_LEAST[$1]=$3 CLAIM_DRAWS[$1]=$5 CLAIM_AIM[$1]=$((aim > $3 ? aim : $3))
  CLAIM_NEED[$1]=0
  set_claim "$1" $(($2 > most ? ${CLAIM_AIM[$1]} : $2))
}

# ask_memory NAME NEED [AIM]
ask_memory() {
  CLAIM_NEED[$1]=$2
  ((${3-${CLAIM_AIM[$1]}} >= ${CLAIM_AIM[$1]})) || CLAIM_AIM[$1]=$(($3 > ${CLAIM_LEAST[$1]} ? $3 : ${CLAIM_LEAST[$1]}))
}

set_claim() {
  draw $(($2 - ${CLAIM[$1]})) "${CLAIM_DRAWS[$1]}"
  CLAIM[$1]=$2
}

is_overdrawn() { ! within "$FIT_PERCENT" "${!POOL_RAM[*]}"; }

# Rings above our aim go first: they are taken in full, where a memcap is only a ceiling. Then the largest
# surplus is halved, again and again, and last the largest claim. Room for the reserve comes only from what
# is above both our aim and CLAIM_SPARE: a starved memcap would miss the alerts that the rules are there for.
shrink_claims() {
  local name
  for name in "${CLAIMS[@]}"; do
    ((${CLAIM_SPARE[$name]-0} > ${CLAIM_AIM[$name]})) || CLAIM_SPARE[$name]=${CLAIM_AIM[$name]}
    [[ $name != *memcap ]] && ((${CLAIM[$name]} > ${CLAIM_AIM[$name]})) &&
      ! within "$FIT_PERCENT" "${CLAIM_DRAWS[$name]}" && set_claim "$name" "${CLAIM_AIM[$name]}"
  done
  while halve_largest CLAIM_SPARE; do :; done
  local -A POOL_RESERVE=()
  while halve_largest CLAIM_AIM; do :; done
  while halve_largest CLAIM_LEAST; do :; done
}

# halve_largest FLOORS: of the claims on an overdrawn pool, the one that is most bytes above its floor.
halve_largest() {
  local -n floor=$1
  local name largest='' most=0 bytes half
  for name in "${CLAIMS[@]}"; do
    bytes=${CLAIM_DRAWS[$name]%% *} bytes=$(((${CLAIM[$name]} - ${floor[$name]}) * ${bytes##*=}))
    ((bytes > most)) && ! within "$FIT_PERCENT" "${CLAIM_DRAWS[$name]}" && largest=$name most=$bytes
  done
  [[ -n $largest ]] || return 1
  power_of_two half $(((${CLAIM[$largest]} + 1) / 2))
  set_claim "$largest" $((half > ${floor[$largest]} ? half : ${floor[$largest]}))
}

# Claims that are short of their need double in turn, so that a tight pool is shared among them: first until
# each has its need, then up to its aim. POOL_GROWTH is what that added to each pool.
grow_claims() {
  local name pool short=()
  for pool in "${!POOL_RAM[@]}"; do POOL_GROWTH[$pool]=${POOL_USED[$pool]}; done
  for name in "${CLAIMS[@]}"; do
    ((${CLAIM[$name]} >= ${CLAIM_NEED[$name]})) || short+=("$name")
  done
  double_in_turn CLAIM_NEED "${short[@]}"
  double_in_turn CLAIM_AIM "${short[@]}"
  for pool in "${!POOL_RAM[@]}"; do POOL_GROWTH[$pool]=$((${POOL_USED[$pool]} - ${POOL_GROWTH[$pool]})); done
}

# double_in_turn GOALS NAME...
double_in_turn() {
  local -n goal=$1
  local name growing before next
  shift
  while (($#)); do
    growing=()
    for name; do
      before=${CLAIM[$name]}
      power_of_two next $((before + 1))
      ((before < ${goal[$name]} && next <= ${CLAIM_AIM[$name]})) || continue
      set_claim "$name" "$next"
      if claims_within "$GROW_PERCENT" "${CLAIM_DRAWS[$name]}" && within "$FIT_PERCENT" "${CLAIM_DRAWS[$name]}"; then
        growing+=("$name")
      else
        set_claim "$name" "$before"
      fi
    done
    set -- "${growing[@]}"
  done
}

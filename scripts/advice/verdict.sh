# The words in which a recommendation gives its verdict and its fix.
# It may say several things about one subject: the worst decides, and every problem is reported.
import core/methods core/records settings/shared/settings

declare -grA SEVERITY=([none]=0 ['n/a']=1 [pass]=2 [unknown]=3 [warn]=4 [fail]=5)

start_verdict() { verdict='' found='' regardless='' precaution='' causes=() advice=() steps=(); }

conclude() {
  local new=${SEVERITY[$1]} old=${SEVERITY[${verdict:-none}]} problem=${SEVERITY[warn]}
  if ((new > old && old >= problem)); then
    verdict=$1 found="$2; $found"
  elif ((new > old)); then
    verdict=$1 found=$2
  elif ((new == old || new >= problem)); then
    found+="; $2"
  fi
}

# Each of these takes what was found.
met() { conclude pass "$1"; }

# Fails a required item, and warns of an advised one.
unmet() {
  if [[ $level == required ]]; then conclude fail "$1"; else conclude warn "$1"; fi
}

# Warns, whatever the level.
caution() { conclude warn "$1"; }

# Fails, whatever the level, the profile and the load.
broken() {
  regardless=yes
  conclude fail "$1"
}

# A trade-off that was not taken matters only while packets are lost, or where the site file opts in to it.
declined() {
  if has "$id" "${OPTION['trade-offs']-}"; then
    regardless=yes
    conclude warn "$1, although the site file selects this trade-off"
  elif [[ ${MACHINE[losing]-} == yes ]]; then
    conclude warn "$1"
  elif [[ -z ${MACHINE[losing]-} ]]; then
    conclude unknown "$1; this matters only if packets are dropped, and the loss counters could not be read"
  else
    conclude n/a "consider this trade-off only if packets are dropped: $1"
  fi
}

not_applicable() { conclude n/a "$1"; }

# Takes what could not be seen, and what would let us see it.
unseen() { conclude unknown "$1"; }

# As `unseen`, where an input is missing that such a sensor has. `suritune drops` then gives no all-clear.
unread() {
  unseen "$1"
  [[ -z ${DIAGNOSING-} ]] || print_record unread "$id" "$subject"
}

# As `unseen`, where no audit could see it and the fix makes it harmless. A plan takes that fix.
unproven() {
  precaution=yes
  conclude unknown "$1"
}

# need TABLE.KEY...: fails, with the verdict `unknown`, where one of these facts is absent.
need() {
  local _need _key
  for _need; do
    local -n _table=${_need%%.*}
    _key=${_need#*.}
    [[ -z ${_table[$_key]+set} ]] || continue
    if [[ -n ${_table[gap_${_key%%_*}]-} ]]; then
      unread "${_table[gap_${_key%%_*}]}"
    elif [[ $_need == @(CAPTURE|SURICATA|CONFIG|COUNTER).* && -z ${SURICATA[pid]-} ]]; then
      unread "no running Suricata was found that captures here; start Suricata, then run the audit again"
      caused_by suricata.running
    else
      unread "the snapshot does not show ${_key//_/ }; run the audit on the sensor, as root"
    fi
    return 1
  done
}

# Fails, with the verdict `unknown`, where the profile was inferred from too little.
need_profile() {
  [[ -n ${MACHINE[profile_doubt]-} ]] || return 0
  unread "the snapshot does not show ${MACHINE[profile_doubt]}, so the profile is unknown; give it with --profile"
  return 1
}

# Fails, with the verdict n/a, unless `methods` has the subject's capture method, or `kernel` for one through the
# kernel's driver. The machine has the methods of all its Suricatas. A method that was not seen is the usual one.
need_method() {
  local name title titles=() each instance
  ((${#methods[@]})) || return 0
  if [[ $about == suricata ]]; then
    titles=("${SURICATA[method]-}")
  elif [[ $about != machine && -n ${CAPTURE[method]-} ]]; then
    titles=("${METHOD["${CAPTURE[method]}/title"]}")
  else
    for instance in ${MACHINE[suricatas]-}; do ! fact title SURICATA "$instance" method || titles+=("$title"); done
  fi
  for title in "${titles[@]:-}"; do
    name=${METHOD_CALLED[${title:=${METHOD["$USUAL_METHOD/title"]}}]-}
    for each in "${methods[@]}"; do
      [[ $each != "$name" && $each/${METHOD["$name/kernel"]-} != kernel/yes ]] || return 0
    done
  done
  for name in ${MACHINE[suricatas]-}; do
    fact each SURICATA "$name" method || { unread "the capture method of $name could not be read" && return 1; }
  done
  titles=()
  for each in "${methods[@]}"; do titles+=("${METHOD["$each/title"]-capture through the kernel driver}"); done
  listed each "${titles[@]}"
  if [[ -n ${MACHINE[suricatas]-} ]]; then
    not_applicable "Suricata captures with $title, and this check applies only to $each"
  else
    not_applicable "no running Suricata captures with $each"
  fi
  return 1
}

# caused_by ID...: where the first of these is a finding too, the report folds this one into it.
caused_by() { causes+=("$@"); }

# advise TEXT: a step for the operator to carry out, in a sentence.
advise() { advice+=("$1"); }

# want KIND TARGET KEY VALUE [KEY VALUE]...: a setting, of a kind in settings/, and the values it should have.
want() {
  local _step
  (($# > 3)) || return 0
  make_step _step "$@"
  steps+=("$_step")
}

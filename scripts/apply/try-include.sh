# Lets Suricata's own binary judge the draft, before any file of the sensor is touched. Both fail with `trouble` set.
import plan/include settings/include-line

# It allocates the flow table, which takes a while where that is large.
TEST_SECONDS=300

# compare_draft DUMP-FILE: it must differ from that dump just as $WORK/include.json means it to.
compare_draft() {
  local text problems
  if ! on_draft dump_in_full "$WORK/dump-after"; then
    first_error "Suricata cannot read $main_file with the new settings" "$WORK/error" "$WORK/dump-after"
    return 1
  fi
  render plan/include-test --rawfile before "$1" --rawfile after "$WORK/dump-after" <"$WORK/include.json" \
    >"$WORK/problems" || return 1
  mapfile -t problems <"$WORK/problems"
  ((${#problems[@]})) || return 0
  listed text "${problems[@]}"
  trouble="$text; look for a later setting that overrides it: a --set, an --include, or a key after suritune's include line"
  return 1
}

# test_draft DUMP-OF-THE-DRAFT SENTENCE
test_draft() {
  local trial=$WORK/trial
  trouble="cannot write to $WORK"
  rm -rf -- "$trial" && mkdir -m 777 -- "$trial" && keys_for_trial "$1" >"$trial.yaml" && chmod 644 -- "$trial.yaml" || return 1
  # Without rules: they take minutes and as much memory again, and one that fails today would fail the test.
  on_draft run_as_launched "$TEST_SECONDS" -T -S /dev/null -l /proc/self/fd/6 --include /proc/self/fd/8 \
    6<"$trial" 8<"$trial.yaml" >"$WORK/error" 2>&1 && return
  first_error "$2" "$WORK/error"
  return 1
}

# -T opens every log, and empties those that do not append, so none may be the sensor's own.
# The binary runs as Suricata's user already, and could not change to it again.
# A running Suricata does without the rules' side files, but -T would fail for want of one.
keys_for_trial() {
  printf '%s\n' '%YAML 1.1' --- run-as: security: {classification,reference-config,threshold}'-file: /dev/null'
  awk '$1 ~ /^(logging\.)?outputs\.[0-9]+\.[a-z0-9-]+\.(filename|dir)$/ && $3 ~ /\// {
    print $1 ": " ($1 ~ /dir$/ ? "/proc/self/fd/6" : "trial-" NR ($3 ~ /%n/ ? ".%n" : "")) }' "$1"
}

# find_dead_port VARIABLE DUMP-FILE: a port that Suricata would open, and that is gone. One that runs goes on with its
# other ports, but none starts.
find_dead_port() {
  local _port _named=${LAUNCH[interfaces]-}
  [[ ${LAUNCH[method]-} == "${METHOD["$USUAL_METHOD/title"]}" && -s $2 ]] || return
  [[ -n $_named ]] || _named=$(sed -n "s/^$USUAL_METHOD"'\.[0-9]*\.interface = //p' "$2")
  for _port in ${_named//[][*?]/_}; do
    [[ $_port == default || -e $ROOT/sys/class/net/$_port ]] || { printf -v "$1" %s "$_port" && return; }
  done
  return 1
}

# first_error SENTENCE FILE...
first_error() {
  local line
  line=$(grep -ahE -m 1 '^(\[[0-9]+\] )?(E|Error): |<Error>' -- "${@:2}") line=${line%%$'\n'*}
  trouble=$1${line:+: ${line::300}}
}

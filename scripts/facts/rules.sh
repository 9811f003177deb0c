# How old each Suricata's rules are.
import core/input

facts_rules() {
  local instance file key value
  for instance in ${MACHINE[suricatas]-}; do
    use SURICATA "$instance"
    file=$SNAPSHOT/commands/suricata/${SURICATA[pid]-}/rules
    [[ -f $file && -r $file ]] || continue
    while IFS='=' read -r key value; do
      [[ $key == @(written|loaded) && $value =~ ^[0-9]{1,12}$ ]] && SURICATA[age_$key]=$((10#$value))
    done < <(read_utf8 "$file")
  done
  return 0
}

# The sensors that `suritune report` expects.
import core/records core/whole-text

# Follows --expect and --group. Prints what reports/fleet/inventory.jq does, or null without an inventory.
read_inventory() {
  local file=${OPTION[expect]-} text problem
  [[ -n $file ]] || { echo null && return; }
  ! why_unreadable problem "$file" || die "$file: $problem"
  [[ ! -d $file ]] || die "$file: it is a folder; give --expect the output of 'ansible-inventory --list'"
  as_text text "$file" || die "$file: $text"
  ! is_too_large "$text" || die "$file: it is larger than $TEXT_MOST_MIB MiB"
  render reports/fleet/inventory --null-input --rawfile text "$text" --arg groups "${OPTION[group]-}" 2>"$WORK/problem" ||
    die "$file: $(<"$WORK/problem")"
}

# Reads a saved Redfish BIOS document. It holds password hashes and tags, so no message quotes it.
import core/input

# The largest real ones are under 100 KiB.
REDFISH_MOST_MIB=4
REDFISH_ATTRIBUTES=

# read_redfish FILE: sets $REDFISH_ATTRIBUTES to a private file with a line for each attribute: name, tab, value.
# Reads it once, as it may be a pipe.
read_redfish() {
  [[ -z $REDFISH_ATTRIBUTES ]] || return 0
  local most=$((REDFISH_MOST_MIB << 20)) saved problem
  [[ -e $1 ]] || die "$1: no such file"
  [[ ! -d $1 ]] || die "$1: this is a directory, but --bios takes a file"
  make_work_folder
  saved=$WORK/redfish
  head -c $((most + 1)) 2>/dev/null <"$1" >"$saved" || die "$1: cannot be read; check its permissions"
  [[ -s $saved ]] || die "$1: the file is empty"
  (($(wc -c <"$saved") <= most)) || die "$1: over $REDFISH_MOST_MIB MiB, which is too large for a Redfish BIOS document"
  read_utf8 "$saved" | head -c "$most" | from_first_object >"$saved.json"
  ! input_problem problem || die "$1: $problem; save it again"
  [[ -s $saved.json ]] || refuse_redfish "$1: not JSON"
  # `input` stops at the end of the object, before any prompt that follows it.
  jq --null-input --raw-output 'input | .Attributes | objects | to_entries[]
    | [.key, (.value | strings // numbers // "" | tostring)] | @tsv' <"$saved.json" >"$saved.tsv" 2>"$WORK/error" ||
    case $(<"$WORK/error") in
      *'at EOF'*) die "$1: the JSON is truncated; save it again" ;;
      *) die "$1: the JSON is damaged; save it again" ;;
    esac
  [[ -s $saved.tsv ]] || refuse_redfish "$1: the JSON has no Attributes, so it is an error message or another resource"
  REDFISH_ATTRIBUTES=$saved.tsv
}

refuse_redfish() { die "$1" 'save the response of GET /redfish/v1/Systems/ID/Bios'; }

# Drops a prompt, HTTP headers or curl's progress meter. A command line may hold braces of its own.
from_first_object() {
  awk '!inside && /^[ \t]*[{][ \t]*("|[}]|$)/ { inside = 1; sub(/^[^{]*/, "") }
    !inside && match($0, /[{]"@(odata|Redfish)/) { inside = 1; $0 = substr($0, RSTART) }
    inside { printf "%s ", $0 }'
}

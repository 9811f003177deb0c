# Files name no process. The Suricata of which the other parts showed a configuration or a build is listed as 0.
import core/methods

place_unlisted() {
  local folder=$SNAPSHOT/commands/suricata
  [[ -f $folder/0/dump-config || -f $folder/0/build-info ]] || return 0
  [[ -f $folder/instances ]] || echo 0 >"$folder/instances"
  [[ -f $folder/0/process ]] || echo "method=${METHOD["$USUAL_METHOD/title"]}" >"$folder/0/process"
}

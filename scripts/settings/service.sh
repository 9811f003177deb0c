# A systemd service that would undo the tuning. Keys: active, enabled (yes, no).
setting service 10 live profile undone-last whole

service_describe() {
  local -A asked
  pairs_into asked "${@:2}"
  case ${asked[enabled]-}/${asked[active]-} in
    no/no) by_command systemctl disable --now "$1" ;;
    yes/yes) by_command systemctl enable --now "$1" ;;
    yes/*) by_command systemctl enable "$1" ;;&
    no/*) by_command systemctl disable "$1" ;;&
    */yes) by_command systemctl start "$1" ;;
    */no) by_command systemctl stop "$1" ;;
  esac
}

# Else systemctl also renames SysV links, which systemd ignores and which need not get their old names back.
service_write() { SYSTEMCTL_SKIP_SYSV=1 perform service_describe "$@"; }

service_read() {
  local state active=no enabled=no
  state=$'\n'$(tool systemctl show --property=ActiveState,UnitFileState -- "$1")$'\n' || return
  [[ $state != *$'\nActiveState='@(active|activating|reloading)$'\n'* ]] || active=yes
  [[ $state != *$'\nUnitFileState=enabled\n'* ]] || enabled=yes
  ! has active "${*:2}" || now+=(active "$active")
  ! has enabled "${*:2}" || now+=(enabled "$enabled")
}

# One of suritune's own systemd units, which needs its file. Keys: those of `service`.
import settings/service
setting unit 105 live ours undone-first whole

unit_describe() {
  service_describe "$@"
  # A unit that has failed would be listed long after its file has gone.
  [[ ${*:2} != *'enabled no'* ]] || by_attempt systemctl reset-failed "$1"
}

unit_read() {
  service_read "$@" || return
  # The next boot starts it, and so a revert may have to stop it.
  [[ ${now[*]} != 'enabled no' ]] || was=(enabled no active no)
}

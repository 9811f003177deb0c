# No setting should crash Suricata. Upgrade, and report the backtrace if it happens again.
import causes/shared/log

cause 'Suricata crashed' certain answers-start order=2290
signs=('Segmentation fault (core dumped)' 'segfault at' 'code=dumped, status=11/SEGV' 'stacktrace:sig 11')

detect() {
  [[ -z ${LOG[said_illegal]-} ]] && logged crash || return 0
  ((${LOG[failures]-1} < 2)) || unmet "${LOG[failures]} runs in a row have ended badly"
  ask_for 'coredumpctl info suricata' 'where it crashed'
}

remedy() {
  advise "A crash is a fault in Suricata or in a library. Upgrade${LOG[version]:+ from ${LOG[version]}} to the latest release of a supported version. If it crashes again, report it to the OISF with the backtrace and 'suricata --build-info'."
}

# The loader cannot find a library, usually after an upgrade or a build from source. Install it, or run ldconfig.
import causes/shared/log

title='A library that Suricata needs is missing'
question=start
about=machine
order=2030
typical_percent=100
certainty=certain
signs=('error while loading shared libraries')

detect() { logged library; }

remedy() {
  advise "Install the package that has this library, or reinstall Suricata. After a build from source, run 'ldconfig'. $START_AGAIN"
}

# The loader cannot find a library, usually after an upgrade or a build from source. Install it, or run ldconfig.
import causes/shared/log

cause 'A library that Suricata needs is missing' certain answers-start order=2030
signs=('error while loading shared libraries')

detect() { logged library; }

remedy() {
  advise "Install the package that has this library, or reinstall Suricata. After a build from source, run 'ldconfig'. $START_AGAIN"
}

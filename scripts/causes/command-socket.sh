# The socket's folder is missing or not writable. Suricata runs on, but suricatasc cannot reach it.
import causes/shared/log

cause 'Suricata cannot create its command socket' certain answers-start order=2330
signs=('Unable to create unix command socket' 'failed to create socket directory' 'UNIX socket bind')

detect() { logged_warning socket; }

remedy() {
  advise "Create the socket's directory for Suricata's user, or correct unix-command.filename in suricata.yaml. /run is emptied at boot, so give the unit RuntimeDirectory=suricata. Then restart Suricata."
}

# The socket's folder is missing or not writable. Suricata runs on, but suricatasc cannot reach it.
import causes/shared/log

title='Suricata cannot create its command socket'
question=start
about=machine
order=2330
typical_percent=100
certainty=certain
signs=('Unable to create unix command socket' 'failed to create socket directory' 'UNIX socket bind')

detect() { logged_warning socket; }

remedy() {
  advise "Create the socket's folder for Suricata's user, or correct unix-command.filename in suricata.yaml. /run is emptied at boot, so give the unit RuntimeDirectory=suricata. Then restart Suricata."
}

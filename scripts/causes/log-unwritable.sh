# The log folder is missing, or Suricata's user cannot write there. A run as root often leaves such files.
import causes/shared/log

cause 'Suricata cannot open its log files' certain answers-start order=2100
signs=(
  'The logging directory is not writable'
  "The logging directory doesn't exist"
  'Error opening file: Permission denied'
)

detect() { logged log-folder log-file; }

remedy() {
  case $SAID in
    *"doesn't exist"* | *'No such file'*) advise "Create that directory for Suricata's user, or correct default-log-dir in suricata.yaml, or -l. $START_AGAIN" ;;
    *'No space'* | *'Read-only'*) advise "Free space on that disk, or make it writable; a unit may need ReadWritePaths. $START_AGAIN" ;;
    *) advise "Give that directory and its files to the user that Suricata runs as ('chown -R'). A run as root leaves files that this user cannot open. $START_AGAIN" ;;
  esac
}

# The unit names a program, a user or a folder that is not there.
import causes/shared/log

cause "systemd cannot run the unit's command" certain answers-start order=2280
signs=('status=203/EXEC' 'status=217/USER' 'Failed at step')

remedy() {
  advise "The word after the status names the step that failed. Check the program's path, the user and the directories in 'systemctl cat suricata'. $START_AGAIN"
}

# Create the account that run-as names, or correct the name.
import causes/shared/log

cause 'The user or group that Suricata should run as does not exist' certain answers-start order=2080
signs=('unable to get the user ID, check if user exist!!' 'unable to get the group ID, check if group exist!!')

remedy() {
  advise "Create the account ('useradd --system suricata'), or correct --user and --group, or run-as in suricata.yaml. $START_AGAIN"
}

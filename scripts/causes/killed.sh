# Suricata got SIGKILL. The kernel's log says whether the OOM killer sent it.
import causes/shared/log

cause 'Something killed Suricata, most often the OOM killer' likely answers-start order=2300
signs=('code=killed, status=9/KILL' 'Killed')

detect() {
  ! find_message oom-cgroup oom oom-unit start-timeout unit-timeout && logged killed || return 0
  ask_for "journalctl -k | grep -i -B 40 'killed process'" 'whether it was the OOM killer'
}

remedy() {
  advise "If the kernel's log names Suricata, give it more memory or load fewer rules. If not, look for a watchdog or a script that sends SIGKILL."
}

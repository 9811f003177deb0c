# A limit on tasks or memory stops a thread from being made, or a thread takes too long to open its capture.
import causes/shared/log

cause 'Suricata cannot start all its threads' likely answers-start order=2240
signs=('Unable to create thread with pthread_create()' 'failed to start in time' 'failed to initialize in time')

detect() { logged no-threads || { ! has_reason && ! find_message link-down && logged slow-threads; }; }

remedy() {
  if [[ -n ${LOG['said_no-threads']-} ]]; then
    advise "Raise the limit on tasks: TasksMax and LimitNPROC in the unit, or the container's limit on pids. With run-as, try 'limit-noproc: false' under 'security' in suricata.yaml. $START_AGAIN"
  else
    advise "A thread did not open its capture in time. See that each interface is up. Then give the capture smaller rings or fewer threads in suricata.yaml, as large rings are slow to allocate. $START_AGAIN"
  fi
}

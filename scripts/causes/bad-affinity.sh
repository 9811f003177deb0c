# A CPU set names a CPU that is not there, or does not parse. Suricata 7 and 8 then run without that set.
import causes/shared/log

cause 'The CPU affinity is not valid on this machine' certain answers-start order=2230
signs=('of cpu set is too high, only' 'invalid cpu range' 'unknown cpu-affinity type')

detect() { logged_warning affinity; }

remedy() {
  local cpus=${LOG[cpus]-} range=''
  [[ ! $SAID =~ only\ ([1-9][0-9]{0,4})\ cpu ]] || cpus=${BASH_REMATCH[1]}
  [[ -z $cpus ]] || range=", from 0 to $((cpus - 1))"
  advise "Fix that set under threading.cpu-affinity in suricata.yaml. Name only CPUs that this machine has$range, and write a range as \"2-5\". Then restart Suricata."
}

# Each worker preallocates sessions and segments inside a memcap that all share. With many CPUs, raise the memcap.
import causes/shared/log model/memory/startup

cause "The workers' preallocated TCP state does not fit its memcap" certain answers-start order=2200
signs=(
  'failed to setup/expand stream session pool. Expand stream.memcap?'
  'failed to setup/expand stream segment pool. Expand stream.reassembly.memcap?'
  'pool grow failed'
)

detect() {
  local memcap prealloc workers needed taken allowed
  logged session-pool segment-pool || return 0
  weigh_pool
  if ((needed)); then
    show_bytes taken "$needed"
    show_bytes allowed "${VALUE[$memcap]}"
    [[ ${SURICATA[config]-} == yes ]] || allowed+=' by default'
    unmet "$workers workers each preallocate ${VALUE[$prealloc]} ($prealloc), which takes $taken, and $memcap is $allowed"
  else
    ask_for "suricata --dump-config | grep -E '^stream|threads'; nproc" 'how large the memcap must be'
  fi
}

remedy() {
  local memcap prealloc workers needed enough
  weigh_pool
  power_of_two enough $((2 * needed >> 20))
  if ((needed)); then enough="set $memcap to ${enough}mb, which leaves room for traffic"; else enough="raise $memcap"; fi
  advise "In suricata.yaml, $enough. Or lower $prealloc, which counts for each worker, or run fewer threads. $START_AGAIN"
}

# `needed` is 0 where the figures at hand do not explain the error.
weigh_pool() {
  memcap=stream.memcap prealloc=stream.prealloc-sessions
  [[ -n ${LOG['said_session-pool']-} ]] || memcap=stream.reassembly.memcap prealloc=stream.reassembly.segment-prealloc
  use_logged_suricata
  read_memory_settings
  workers=${LOG[workers]-${CONFIG['af-packet.0.threads']-}}
  [[ $workers == [1-9]?([0-9])?([0-9])?([0-9]) ]] || workers=${LOG[cpus]-${LOG[failed_worker]-0}}
  overflows_at_start needed "$memcap" "$workers" || needed=0
}

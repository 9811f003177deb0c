# The memcaps cover neither the rules nor the capture rings. Give Suricata more memory, or load fewer rules.
import causes/shared/log model/memory

cause 'The kernel killed Suricata for lack of memory' certain answers-start order=2010
signs=(
  'Out of memory: Killed process (Suricata-Main)'
  'Memory cgroup out of memory: Killed process'
  "Failed with result 'oom-kill'"
)

detect() {
  local text size
  find_message oom-cgroup oom oom-unit || return 0
  text='the OOM killer ended Suricata'
  [[ -z ${LOG[resident]-} ]] || { show_bytes size "${LOG[resident]}" && text+=" when it used $size"; }
  if [[ -n ${LOG['said_oom-cgroup']-} ]]; then
    title='The kernel killed Suricata at the memory limit of its container or unit'
    text+=', at the limit of its cgroup'
    [[ -z ${LOG[memory_limit]-} ]] || { show_bytes size "${LOG[memory_limit]}" && text+=", which is $size"; }
  elif [[ -n ${LOG[said_oom]-} ]]; then
    text+=', because the machine had no memory left'
  else
    ask_for "journalctl -k | grep -i -B 40 'killed process'" "whether the limit was the machine's or a cgroup's"
  fi
  ((${LOG[failures]-1} < 2)) || text+="; ${LOG[failures]} runs in a row have ended badly"
  unmet "$text"
  ((${LOG[rules_loaded]-0})) || return 0
  show_bytes size $((LOG[rules_loaded] * RULE_BYTES[aho_corasick]))
  text="its ${LOG[rules_loaded]} rules take up to $size, which no memcap covers, and twice that during a reload"
  [[ ${LOG[started]-} == yes ]] || text+='; it died before its engine started'
  unmet "$text"
}

remedy() {
  local needed=$((2 * ${LOG[rules_loaded]-0} * RULE_BYTES[aho_corasick])) enough=''
  use_logged_suricata
  if [[ ${SURICATA[config]-} == yes ]]; then
    count_memory "${NAMES[SURICATA]%% *}"
    needed=$((needed + MEMORY[ceiling]))
  fi
  ((needed >= 2 * ${LOG[memory_limit]-0})) || needed=$((2 * LOG[memory_limit]))
  ((needed <= ${LOG[resident]-0})) || enough=" to $(((needed >> 30) + (needed % (1 << 30) > 0))) GiB or more"
  if [[ -n ${LOG['said_oom-cgroup']-} ]]; then
    advise "Raise the limit$enough: the container's memory limit, or MemoryMax in 'systemctl edit suricata'. Or load fewer rules. $START_AGAIN"
  else
    advise "Raise the memory that Suricata can have$enough, or load fewer rules. $START_AGAIN"
  fi
  [[ ${LOG[started]-} == no && -n ${LOG[rules_loaded]-} ]] ||
    advise "'suritune memory --config /etc/suricata/suricata.yaml' adds up the rings and memcaps, and shows which to lower."
}

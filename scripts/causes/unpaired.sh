# Each inline interface needs a partner with as many threads, and each must name the other as its copy-iface.
import causes/shared/log

title='The inline interfaces do not form pairs'
question=start
about=machine
order=2180
methods=(af-packet)
typical_percent=100
certainty=certain
signs=('thread number not equal' 'Threads number not equals' 'Some IPS capture threads did not peer')

detect() { logged pairs; }

remedy() {
  advise "In suricata.yaml, give both af-packet entries of a pair the same 'threads' and copy-mode, and each the other as its copy-iface. Suricata 8 does not mix inline and passive interfaces. $START_AGAIN"
}

# Each inline interface needs a partner with as many threads, and each must name the other as its copy-iface.
import causes/shared/log

cause 'The inline interfaces do not form pairs' certain answers-start order=2180
signs=('thread number not equal' 'Threads number not equals' 'Some IPS capture threads did not peer')

detect() { logged pairs; }

remedy() {
  advise "In suricata.yaml, give both entries of a pair the same 'threads', MTU and copy-mode, and each the other as its copy-iface. Suricata 8 does not mix inline and passive interfaces. $START_AGAIN"
}

# Another program has the queue, or Suricata lacks NET_ADMIN.
import causes/shared/log

cause 'Suricata cannot bind its netfilter queue' likely answers-start order=2190
signs=('nfq_create_queue failed')

remedy() {
  advise "Stop the program that has this queue; /proc/net/netfilter/nfnetlink_queue lists those in use. Binding also needs root or NET_ADMIN, and the module nfnetlink_queue. $START_AGAIN"
}

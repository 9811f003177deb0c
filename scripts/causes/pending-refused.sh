# Suricata 7 takes at most 65534 pending packets, and no version takes 0.
import causes/shared/log

cause 'This Suricata refuses its max-pending-packets' certain answers-start order=2220
signs=('Maximum max-pending-packets setting is 65534')

detect() { logged pending; }

remedy() {
  advise "In suricata.yaml, set max-pending-packets within the bound that the message gives. $START_AGAIN"
}

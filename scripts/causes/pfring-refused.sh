# PF_RING's module is not loaded, or does not match the library, or the port is absent or in use.
import causes/shared/log

cause 'PF_RING cannot open the interface' certain answers-start order=2194
signs=('pfring_open error')

detect() { logged pfring-open; }

remedy() {
  advise "Load the module with 'modprobe pf_ring', and check that the interface exists and is up. The version in /proc/net/pf_ring/info must be that of Suricata's libpfring. $START_AGAIN"
  [[ $SAID != *zc:* ]] || advise 'A zc: interface also needs the ZC driver of that version, huge pages and a licence. Only one program can open each of its queues.'
}

# Work out the profile, the CPU layout and every setting for a sensor, without changing it.
#
# Examples:
#   sudo suritune plan                                    for the running Suricata
#   sudo suritune plan --profile single-queue --reserve 10-13 --format script >tune.sh
#   suritune plan --from server.xml --interface ens2f0 --rate 20G --suricata-version 7
#   suritune plan --from server.xml --interface left:0 --interface right:1 --format svg >layout.svg
#   suritune plan --from quote.xml --inline a:0,b:0 --driver ice --mtu 9000 --rate 25G
#   sudo suritune plan --capture dpdk --interface 0000:3b:00.0
#   sudo suritune plan --tuned tuned.json --rate 10G     with what tune measured; is this machine enough?
#
# Options:
#   --from FILE             a snapshot, or hwloc's XML (lstopo server.xml)
#   --interface IF          a capture interface; may be repeated. IF:NODE is a NIC that is not installed yet
#   --driver NAME           the driver of the NICs that are not installed yet, such as i40e, ice, ixgbe or igb
#   --mtu N                 their MTU; 1500 by default
#   --inline IF,IF          a pair that Suricata will forward between, as an IPS; may be repeated
#   --tap IF,IF             the two outputs of a network TAP, which are captured through one bond; may be repeated
#   --capture METHOD        af-packet, af-xdp or dpdk; by default, the method of the running Suricata
#   --profile P             basic, single-queue, symmetric-rss or per-cpu; picked by default
#   --only CHAPTER|ID       only these steps; a trade-off is planned only when its id is named, here or in the site file
#   --reserve CPUS          leave these CPUs to something else, such as Zeek
#   --rate BITS             the peak load of each interface, such as 2.5G; by default the site file's, else from what is measured, or the link's speed
#   --flows N               the flows that are open at once; by default the site file's, else measured or derived
#   --memory SIZE           the RAM to plan within, such as 64G; the machine's by default
#   --suricata-version N    7 or 8; the running one's by default
#   --cannot-set IF:WHAT    plan without what this NIC refuses: hash, queues, table or interrupts
#   --tuned FILE            also take what 'suritune tune' recommends, from its JSON or YAML; '--only tune' takes nothing else
#   --with NAME             with --tuned, also take this trade-off; may be repeated
#   --accept-lost-alerts    take such a trade-off even though it lost alerts on the capture
#   --window SECONDS        how long to watch the load
#   --site FILE             settings and waivers, or none; by default the sensor's own /etc/suritune.conf
#   --format F              text (the default), json, script, yaml (a file for Suricata to include), pillar (Security Onion's) or svg
#
# With a peak rate, it says how many workers and how much RAM that needs, and whether the machine has them.
# 'suritune apply' carries a plan out. Exit status: 0 a plan was made, 2 none could be.
import plan/plan

main() {
  parse_options 'from= interface+ driver= mtu= inline+ tap+ capture= profile= only+ reserve+ rate= flows= memory= suricata-version= cannot-set+ tuned= with+ accept-lost-alerts window= site= format=' 0 "$@"
  option_choice format text json script yaml pillar svg
  make_work_folder
  make_plan "$WORK/plan.json"
  case ${OPTION[format]-text} in
    text) render reports/plan/text <"$WORK/plan.json" ;;
    json) cat -- "$WORK/plan.json" ;;
    *)
      import "reports/plan/${OPTION[format]}"
      "print_plan_${OPTION[format]}" "$WORK/plan.json"
      ;;
  esac || answer_lost
}

# Capture needs NET_RAW and NET_ADMIN. Start Suricata as root, and let run-as change the user.

cause 'Suricata lacks the right to capture' certain answers-start order=2090
signs=(
  'failed to create socket: Operation not permitted'
  "Couldn't create a AF_PACKET socket, error Operation not permitted"
  'capng_change_id for main thread failed'
)

remedy() {
  advise "Start Suricata as root, and let run-as in suricata.yaml change the user. A container or a unit needs the capabilities NET_RAW, NET_ADMIN and SYS_NICE, and for run-as also SETUID, SETGID and SETPCAP."
}

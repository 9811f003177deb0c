# After several failed starts in a row, systemd gives up. Mend their reason, then run 'systemctl reset-failed'.
import causes/shared/log

cause 'systemd has stopped restarting Suricata' certain answers-start order=2350
signs=('Start request repeated too quickly' 'start-limit-hit')

detect() {
  logged restart-limit || return 0
  has_reason || ask_for "$READ_LOG" 'why each start failed'
}

remedy() {
  advise "This follows from the failed starts. Fix their reason first. Then run 'systemctl reset-failed suricata' and 'systemctl start suricata'."
}

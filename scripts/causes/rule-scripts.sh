cause 'The Lua scripts of rules fail' certain answers-alerts order=1010
signs=(detect.lua.errors)
reported_by=drops.alerts

detect() {
  ((${COUNTER['lost/lua']-0} >= FEWEST_EVENTS)) || return 0
  show_growth text lua
  caution "the Lua scripts of rules failed, and could not match: $text"
}

remedy() { advise 'suricata.log names each script at its first failure. Fix it, or raise the limits under security.lua.'; }

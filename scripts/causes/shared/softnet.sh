# What the causes of drops.softnet share.

# raise_sysctl NAME FACTOR MOST: fails where it is unknown, or high enough.
raise_sysctl() {
  local value=${MACHINE[$1]-$3}
  ((value > 0 && value < $3)) || return 1
  want sysctl "net/core/$1" value $((value * $2 < $3 ? value * $2 : $3))
}

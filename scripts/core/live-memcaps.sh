# The memcaps that a running Suricata shows and changes through its socket (runmode-unix-socket.c).

# Their names there. Version 8 lists FTP's too, but FTPSetMemcap sets a counter, and not the limit.
declare -grA MEMCAP_ON_SOCKET=(
  ['flow.memcap']=flow ['stream.memcap']=stream ['stream.reassembly.memcap']=stream-reassembly
  ['defrag.memcap']=defrag ['host.memcap']=host ['ippair.memcap']=ippair
  ['app-layer.protocols.http.memcap']=applayer-proto-http
)

# shows_as BYTES SHOWN: whether Suricata would show the first as the second. It rounds down to whole kb, mb or gb.
shows_as() {
  local _shift=$(($1 >> 30 ? 30 : $1 >> 20 ? 20 : 10))
  (($1 >> _shift << _shift == $2))
}

# live_memcap VARIABLE KEY LIST [BYTES]: its value among the words KEY=SIZE of LIST; 0 is no limit. BYTES, which is
# exact, stands where it would be shown so. Fails where the list lacks the key.
live_memcap() {
  local _shown=" $3"
  [[ $_shown == *" $2="* ]] || return 1
  _shown=${_shown#*" $2="}
  parse_size _shown "${_shown%% *}" || return 1
  [[ -z ${4-} ]] || ! shows_as "$4" "$_shown" || _shown=$4
  printf -v "$1" %s "$_shown"
}

# is_no_lower NEW OLD
is_no_lower() { (($1 == $2 || $2 && $1 > $2)); }

# show_memcap VARIABLE BYTES
show_memcap() { if (($2)); then show_bytes "$1" "$2"; else printf -v "$1" unlimited; fi; }

# The DIMMs in dmidecode's output, by socket and channel, and what data/cpus.tsv says of the CPU.

function number(key, value) { emit_number("MACHINE", "-", key, value) }

function read_dmidecode(    type, handle) {
  while (next_line("commands/dmidecode")) {
    if (LINE ~ /^Handle 0x[0-9A-Fa-f]+, DMI type [0-9]+,/) {
      split(LINE, heading, /[ ,]+/)
      handle = heading[2]
      type = heading[5] + 0
      if (type == 17) devices++
    }
    if (!split_line(":")) continue
    if (type == 17) device[devices, LABEL] = GIVEN
    else if (type == 16 && LABEL == "Use" && GIVEN != "System Memory") other_use[handle] = 1
    else if (type == 16 && LABEL == "Number Of Devices" && !(handle in other_use)) {
      declared += GIVEN
      arrays++
    } else if (type == 4 && LABEL == "Version" && cpu == "" && GIVEN ~ /[0-9]/) cpu = GIVEN
    else if (type == 4 && LABEL == "Status" && GIVEN ~ /^Populated/) sockets++
    else if (type == 1 && LABEL == "Manufacturer") vendor = GIVEN
  }
}

function look_up_cpu(name) {
  name = tolower(name)
  gsub(/\(r\)|\(tm\)| cpu/, "", name)
  gsub(/  +/, " ", name)
  while (next_row("cpus")) {
    if (name !~ CELL[1]) continue
    number("cpu_slowest", CELL[3])
    number("cpu_fastest", CELL[4])
    if (CELL[5] != "-") emit_machine("cpu_ddio", CELL[5])
    return CELL[2] + 0
  }
  return 0
}

# In MiB; 0 for an empty slot, and -1 for what is no size.
function size_of(text) {
  if (text ~ /^(No Module Installed|Not Installed)/) return 0
  if (text !~ /^[0-9]+ [MGT]i?B$/ || length(text) > 11) return -1
  return text * (text ~ /M/ ? 1 : text ~ /G/ ? 1024 : 1048576)
}

# The lower of two speeds. One that is unknown makes the result unknown, which is -1.
function slower(speed, text) {
  if (speed < 0 || text !~ /^[1-9][0-9]* (MT\/s|MHz)$/) return -1
  return speed && speed < text + 0 ? speed : text + 0
}

function socket_in(text) {
  text = " " toupper(text)
  if (!match(text, /[ _-](CPU|PROC|P|SOCKET)[ _]?[0-9]+/)) return ""
  text = substr(text, RSTART, RLENGTH)
  gsub(/[^0-9]/, "", text)
  return text
}

function socket_of(i,    locator, socket) {
  locator = device[i, "Locator"]
  if (sockets == 1) return "1"
  if ((socket = socket_in(locator)) != "" || (socket = socket_in(device[i, "Bank Locator"])) != "") return socket
  if (vendor ~ /^Dell/ && locator ~ /^[A-D][0-9]+$/) return index("ABCD", substr(locator, 1, 1))
  # Supermicro leaves empty slots unnamed, so they go with their array's other slots.
  if (device[i, "Array Handle"] in array_socket && !size[i]) return array_socket[device[i, "Array Handle"]]
  return ""
}

function channel_in(text) {
  text = toupper(text)
  if (match(text, /CHANNEL[ _]?([0-9]+|[A-Z])/)) return substr(text, 1, RSTART + RLENGTH - 1)
  return match(text, /DIMM[ _]?[A-Z][0-9]$/) ? substr(text, RSTART + RLENGTH - 2, 1) : ""
}

# Dell numbers the first slot of every channel, then the second. HPE and Lenovo number along the board.
function channel_of(i, slots,    locator, channel) {
  locator = device[i, "Locator"]
  if ((channel = channel_in(locator)) != "" || (channel = channel_in(device[i, "Bank Locator"])) != "") return channel
  if (!channels) return ""
  if (vendor ~ /^Dell/ && locator ~ /^[A-D][0-9]+$/) return (substr(locator, 2) - 1) % channels
  if (toupper(vendor) ~ /^(HP|LENOVO)/ && slots % channels == 0 && match(locator, /DIMM [0-9]+$/))
    return int((substr(locator, RSTART + 5) - 1) / (slots / channels))
  return ""
}

function describe_socket(socket,    i, j, count, sorted, sizes, channel, held, board, unnamed, most, filled, even) {
  for (i = 1; i <= devices; i++) {
    if (!(i in size) || home[i] != socket) continue
    channel = channel_of(i, socket_slots[socket])
    if (channel == "") unnamed[size[i] ? "fitted" : "empty"] = 1
    else if (!(channel in board)) board[channel] = ++most
    if (!size[i]) continue
    held[channel] += size[i]
    for (j = ++count; j > 1 && sorted[j - 1] > size[i]; j--) sorted[j] = sorted[j - 1]
    sorted[j] = size[i]
  }
  for (i = 1; i <= count; i++) sizes = joined(sizes, whole(sorted[i]))
  emit("DIMMS", socket, "count", count)
  emit("DIMMS", socket, "sizes", sizes)
  emit("DIMMS", socket, "slots", socket_slots[socket])

  # A board may wire fewer channels than its CPU has.
  if ("fitted" in unnamed || "empty" in unnamed || channels && most > channels)
    most = channels < socket_slots[socket] ? channels : socket_slots[socket]
  if (most) emit("DIMMS", socket, "channels", most)
  if ("fitted" in unnamed) return
  even = "yes"
  for (channel in held) {
    if (filled++ && held[channel] != j) even = "no"
    j = held[channel]
  }
  emit("DIMMS", socket, "filled", filled)
  emit("DIMMS", socket, "even", even)
}

function describe_sockets(    i, pass, groups, order, count) {
  for (pass = 1; pass <= 2; pass++)
    for (i = 1; i <= devices; i++) {
      if (!(i in size) || home[i] != "" || (home[i] = socket_of(i)) == "") continue
      array_socket[device[i, "Array Handle"]] = home[i]
      socket_slots[home[i]]++
    }
  for (i = 1; i <= devices; i++) {
    if (!(i in size) || !size[i]) continue
    if (home[i] == "") return
    if (!has_word(home[i], groups)) groups = joined(groups, home[i] "")
  }
  if ((count = split(groups, order, " ")) > sockets) return
  for (i = 1; i <= count; i++) describe_socket(order[i])
  emit_machine("dimms_groups", groups)
}

# Fails where the list is not whole.
function describe_dimms(    i, slots, fitted, locators, sizes, rated, speed) {
  for (i = 1; i <= devices; i++) {
    if (device[i, "Array Handle"] in other_use) continue
    slots++
    if (device[i, "Type"] == "Flash" || device[i, "Memory Technology"] ~ /^Intel/) continue
    if ((size[i] = size_of(device[i, "Size"])) < 0) return 0
    if (!size[i]) continue
    locators = locators (fitted++ ? ", " : "") device[i, "Locator"]
    if (!has_word(whole(size[i]), sizes)) sizes = joined(sizes, whole(size[i]))
    rated = slower(rated, device[i, "Speed"])
    speed = slower(speed, device[i, "Configured Memory Speed"] device[i, "Configured Clock Speed"])
  }
  if (!fitted || !arrays || !sockets || slots < declared) return 0
  number("dimms", fitted)
  number("dimms_sockets", sockets)
  if (rated > 0) number("dimms_rated", rated)
  if (speed > 0) number("dimms_speed", speed)
  emit_machine("dimms_locators", locators)
  emit_machine("dimms_sizes", sizes)
  return 1
}

BEGIN {
  vendor = ENVIRON["VENDOR"]
  read_dmidecode()
  channels = look_up_cpu(ENVIRON["CPU_MODEL"] != "" ? ENVIRON["CPU_MODEL"] : cpu)
  if (describe_dimms()) describe_sockets()
  else if (devices)
    emit_machine("gap_dimms", "dmidecode's list of DIMMs is incomplete; see the server's management console")
}

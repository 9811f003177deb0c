# What sysfs says of the ports. awk cannot list folders or read links, so it gets a listing from `find`.

# P holds the facts of the port in hand, PORT_NAME. `column` gives one of its driver's. Both give "" for none.
function fact_of(key) { return key in P ? P[key] : "" }
function column(name) { return driver_fact(fact_of("driver"), name) }
function add_word(key, word) { P[key] = joined(fact_of(key), word) }
function set_number(key, value) { if (value ~ /^[0-9]+$/ && length(value) < 10) P[key] = value + 0 }
function set_word(key, value) { if (value ~ /^[A-Za-z0-9_][A-Za-z0-9_.:-]*$/) P[key] = value }

function base_name(path) { sub(/.*\//, "", path); return path }
function folder_of(path) { sub(/\/[^\/]*$/, "", path); return path }

function add_port(name) {
  if (!is_port_name(name)) return 0
  if (!(name in IS_PORT)) IS_PORT[PORT_AT[++PORTS] = name] = 1
  return 1
}

function add_lower(port, lower) {
  if (add_port(lower) && !has_word(lower, LOWERS[port] "")) LOWERS[port] = joined(LOWERS[port] "", lower)
}

# An auxiliary device is a child of the card's, named MODULE.NAME.NUMBER. Its driver is MODULE or MODULE.NAME.
function note_driver(device, driver) {
  BOUND_DRIVER[base_name(device)] = DRIVER_AT[device] = driver
  sub(/\..*/, "", driver)
  AUXILIARY_DRIVER[base_name(folder_of(device)), driver] = 1
}

function note_vector(pci, irq) {
  if (!is_pci(pci) || irq !~ /^[0-9]+$/) return
  IRQ_PCI[irq] = pci
  LISTS_VECTORS[pci] = 1
}

function read_listing(file,    line, entry, name, parent) {
  while ((getline line < file) > 0) {
    split(line, entry, "\t")
    name = base_name(entry[1])
    parent = base_name(folder_of(entry[1]))
    if (parent == "net") {
      if (name == "bonding_masters" || !add_port(name)) continue
      if (!(name in PORT_FOLDER) || entry[1] ~ /^sys\/devices/) PORT_FOLDER[name] = entry[1]
      FROM_SYSFS = 1
    } else if (name == "driver") note_driver(folder_of(entry[1]), base_name(entry[2]))
    else if (parent == "msi_irqs") note_vector(base_name(folder_of(folder_of(entry[1]))), name)
    else if (name == "device") DEVICE_LINK[parent] = base_name(entry[2])
    else if (name ~ /^lower_/) add_lower(parent, substr(name, 7))
    else if (parent == "queues") RX_QUEUES[base_name(folder_of(folder_of(entry[1])))]++
  }
}

function uevent(folder, key,    value) {
  while (next_line(folder "/uevent")) if (index(LINE, key "=") == 1) value = substr(LINE, length(key) + 2)
  return value
}

# Sets DEVICE_FOLDER to the folder of the PCI device behind the port.
function read_device(folder,    device) {
  if (folder ~ /^sys\/devices/ && folder !~ /^sys\/devices\/virtual/) device = folder_of(folder_of(folder))
  else if (PORT_NAME in DEVICE_LINK) device = folder "/device"
  else return
  P["kind"] = "physical"
  set_word("device", base_name(device) == "device" ? DEVICE_LINK[PORT_NAME] : base_name(device))
  set_word("driver", device in DRIVER_AT ? DRIVER_AT[device] : uevent(device, "DRIVER"))
  if (fact_of("device") ~ /^virtio/) device = base_name(device) == "device" ? device "/.." : folder_of(device)
  if (is_pci(base_name(device))) P["pci"] = base_name(device)
  else if (is_pci(fact_of("device"))) P["pci"] = P["device"]
  DEVICE_FOLDER = device
}

function read_bond(folder,    words) {
  if (split(first_line(folder "/bonding/mode"), words, " ")) {
    P["kind"] = "bond"
    set_word("bond_mode", words[1])
    set_number("bond_all_active", first_line(folder "/bonding/all_slaves_active"))
  }
  set_word("member_state", first_line(folder "/bonding_slave/state"))
}

function read_port_folder(folder,    flags, carrier) {
  if (uevent(folder, "DEVTYPE") ~ /^(bond|bridge|vlan)$/) P["kind"] = uevent(folder, "DEVTYPE")
  read_device(folder)
  read_bond(folder)
  set_number("ifindex", first_line(folder "/ifindex"))
  set_number("mtu", first_line(folder "/mtu"))
  set_number("speed", first_line(folder "/speed"))
  if ((flags = first_line(folder "/flags")) ~ /^0x[0-9a-f]+$/) {
    flags = from_hex(flags)
    P["up"] = yes_no(flags % 2)
    P["arp"] = int(flags / 128) % 2 ? "off" : "on"
    P["promisc"] = yes_no(int(flags / 256) % 2)
  }
  if ((carrier = first_line(folder "/carrier")) ~ /^[01]$/) P["carrier"] = yes_no(carrier + 0)
  else if (fact_of("up") == "no") P["carrier"] = "no"
}

function read_steering(folder,    queue, mask, masks, flows) {
  for (queue = 0; queue < RX_QUEUES[PORT_NAME]; queue++) {
    mask = first_line(folder "/queues/rx-" queue "/rps_cpus")
    if (mask !~ /^[0-9a-f,]+$/) return
    if (mask ~ /[1-9a-f]/) masks = joined(masks, queue ":" mask)
    if (first_line(folder "/queues/rx-" queue "/rps_flow_cnt") ~ /^[1-9]/) flows = joined(flows, queue)
  }
  P["rps"] = "yes"
  P["rps_masks"] = masks
  P["rps_flow_queues"] = flows
}

function read_pci_device(    folder, vendor, device, node) {
  folder = DEVICE_FOLDER
  if (!exists(folder "/numa_node") && ("pci" in P)) folder = "sys/bus/pci/devices/" P["pci"]
  vendor = first_line(folder "/vendor")
  device = first_line(folder "/device")
  if ((vendor device) ~ /^0x[0-9a-f]+0x[0-9a-f]+$/) P["pci_id"] = substr(vendor, 3) ":" substr(device, 3)
  set_number("functions", first_line(folder "/sriov_numvfs"))
  node = first_line(folder "/numa_node")
  if (node == "" && PORT_IRQS) node = first_line("proc/irq/" QUEUE_IRQ[1] "/node")
  set_number("node", node)
}

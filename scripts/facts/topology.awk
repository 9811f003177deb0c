# Reads the XML of hwloc 2, which writes one element a line. Objects nest; a node is a child of the
# object whose CPUs are local to it.

function attribute(name) {
  if (!match(line, " " name "=\"[^\"]*\"")) return ""
  return substr(line, RSTART + length(name) + 3, RLENGTH - length(name) - 4)
}

function number_attribute(name,    value) {
  value = attribute(name)
  return value ~ /^[0-9]+$/ && length(value) < 19 ? value : ""
}

function enter_object(    type, number) {
  type = attribute("type")
  number = number_attribute("os_index")
  depth++
  object[depth] = ++objects
  socket[depth] = socket[depth - 1]
  core[depth] = core[depth - 1]
  cache[depth] = cache[depth - 1]
  pci[depth] = pci[depth - 1]
  # A memory-side cache stands between a node and the object that it belongs to.
  owner[depth] = type == "MemCache" || type == "NUMANode" ? owner[depth - 1] : objects
  parent[objects] = object[depth - 1]

  if (type == "Package") socket[depth] = sockets++
  else if (type == "Core") core[depth] = objects
  else if (type == "L3Cache") {
    cache[depth] = caches++
    emit_number("L3_BYTES", "-", cache[depth], number_attribute("cache_size"))
  } else if (type == "NUMANode" && number != "" && number + 0 < 8192) add_node(number + 0)
  else if (type == "PU" && number != "" && number + 0 < 8192) add_cpu(number + 0)
  else if (type == "PCIDev") {
    pci[depth] = attribute("pci_busid")
    if (match(line, /\[[0-9a-f]+:[0-9a-f]+\]/)) pci[depth] = pci[depth] " " substr(line, RSTART + 1, RLENGTH - 2)
  } else if (type == "OSDev" && attribute("osdev_type") == 2) {
    port_object[attribute("name")] = objects
    if (pci[depth] != "") emit("PORT_PCI", "-", attribute("name"), pci[depth])
  }
}

# Of several nodes on one object, the first is its ordinary memory; the others have no CPUs of their own.
function add_node(node) {
  is_node[node] = 1
  if (node > last_node) last_node = node
  if (!(owner[depth] in node_of)) node_of[owner[depth]] = node
  emit_number("NODE_MEMORY", "-", node, number_attribute("local_memory"))
}

function add_cpu(cpu) {
  cpu_object[cpu] = objects
  cpu_socket[cpu] = socket[depth] == "" ? 0 : socket[depth]
  cpu_core[cpu] = core[depth] == "" ? objects : core[depth]
  cpu_cache[cpu] = cache[depth]
  if (cpu > last_cpu) last_cpu = cpu
}

function node_above(at) {
  while (at != "" && !(at in node_of)) at = parent[at]
  return at == "" ? "" : node_of[at]
}

function append(lists, key, item) { lists[key] = joined(lists[key], item) }

function emit_all(table, values,    key) { for (key in values) emit(table, "-", key, values[key]) }

function emit_cpus(    cpu, node, at) {
  for (cpu = 0; cpu <= last_cpu; cpu++) {
    if (!(cpu in cpu_object)) continue
    append(machine, "topology_cpus", cpu)
    if (!socket_cpus[cpu_socket[cpu]]++) machine["sockets"]++
    append(core_cpus, cpu_core[cpu], cpu)
    if (cpu_cache[cpu] != "") append(cache_cpus, cpu_l3[cpu] = cpu_cache[cpu], cpu)
    if (!threads[cpu_core[cpu]]++) machine["topology_cores"]++
    if (threads[cpu_core[cpu]] > machine["topology_smt"]) machine["topology_smt"] = threads[cpu_core[cpu]]
    node = node_above(cpu_object[cpu])
    if (node == "") continue
    append(node_cpus, cpu_node[cpu] = node, cpu)
    # What has the CPUs of one node alone under it is local to that node.
    for (at = cpu_object[cpu]; at != ""; at = parent[at]) {
      if (!(at in only_node)) only_node[at] = node
      else if (only_node[at] != node) only_node[at] = "several"
    }
  }
  for (cpu in cpu_object) emit("CPU_SIBLINGS", "-", cpu, core_cpus[cpu_core[cpu]])
  emit_all("CPU_NODE", cpu_node)
  emit_all("CPU_SOCKET", cpu_socket)
  emit_all("CPU_L3", cpu_l3)
  emit_all("NODE_CPUS", node_cpus)
  emit_all("L3_CPUS", cache_cpus)
}

function emit_ports(    port, at) {
  for (port in port_object) {
    for (at = port_object[port]; at != "" && !(at in only_node); at = parent[at]) continue
    if (at != "") emit_number("PORT_NODE", "-", port, only_node[at])
  }
}

BEGIN {
  machine["topology_distances"] = "no"
  while ((getline line < ENVIRON["XML"]) > 0) {
    if (line ~ /<object /) {
      enter_object()
      if (line ~ /\/>[ \r]*$/) depth--
    } else if (line ~ /<\/object>/) depth--
    else if (line ~ /<distances2 .*type="NUMANode"/) machine["topology_distances"] = "yes"
    else if (line ~ /<info name="Backend" value="Synthetic"/) machine["topology_described"] = "yes"
    else if (line ~ /<info name="CPUModel"/) machine["cpu_model"] = squeeze(attribute("value"))
    else if (line ~ /<\/topology>/) complete = 1
  }
  if (!complete || last_cpu == "" && !(0 in cpu_object)) exit

  emit_cpus()
  emit_ports()
  for (node = 0; node <= last_node; node++) if (node in is_node) append(machine, "topology_nodes", node)
  for (i = 0; i <= sockets; i++) if (i in socket_cpus) append(machine, "topology_sockets", i)
  machine["topology"] = "yes"
  emit_all("MACHINE", machine)
}

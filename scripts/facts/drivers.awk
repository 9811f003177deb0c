# data/drivers.tsv, for the parsers of a snapshot. DRIVERS_KNOWN has the known drivers, in the file's order.

function read_drivers() {
  while (next_row("drivers")) {
    DRIVER_FACT[CELL[1], CELL[2]] = CELL[3]
    DRIVER_FACTS[CELL[1]] = DRIVER_FACTS[CELL[1]] " " CELL[2]
    if (CELL[2] == "hash") DRIVERS_KNOWN = joined(DRIVERS_KNOWN, CELL[1])
  }
}

# "" where the driver lacks the fact.
function driver_fact(driver, name) { return (driver, name) in DRIVER_FACT ? DRIVER_FACT[driver, name] : "" }

function emit_driver(driver,    names, i) {
  if (!(driver in DRIVER_FACTS) || DRIVER_EMITTED[driver]++) return
  for (i = split(DRIVER_FACTS[driver], names, " "); i; i--) emit("DRIVER", driver, names[i], DRIVER_FACT[driver, names[i]])
}

# The driver of a card, by its VENDOR:DEVICE.
function driver_of_card(id,    driver, ids) {
  for (driver in DRIVER_FACTS)
    if (split(driver_fact(driver, "pci_ids"), ids, ":") && ids[1] == substr(id, 1, 4) &&
      length(id) == 9 && index(ids[2], substr(id, 6))) return driver
  return ""
}

# A NIC that is named by its PCI address, as DPDK names it. collect/methods/dpdk.sh describes the file.

function describe_pci_ports(    field, driver, most) {
  while (next_line("commands/dpdk/devices")) {
    if (split(LINE, field, " ") != 5 || !is_pci(field[1]) || !(field[1] in WANTED)) continue
    split("", P)
    P["pci"] = field[1]
    P["kind"] = "physical"
    P["detached"] = P["irq_unlisted"] = "yes"
    set_word("pci_id", field[2])
    set_number("node", field[3])
    set_word("bound", field[4] == "-" ? "none" : field[4])
    set_word("iommu", field[5] == "-" ? "none" : field[5])
    # The limits of the NIC are those that its kernel driver knows.
    driver = driver_of_card(field[2])
    set_word("driver", driver)
    most = driver_fact(driver, "rss_queues")
    set_number("queues_hashable", most != "" ? most : driver_fact(driver, "queues_most"))
    P["virtual"] = yes_no(driver_fact(driver, "virtual") == "yes")
    emit_driver(driver)
    emit_port(field[1])
  }
}

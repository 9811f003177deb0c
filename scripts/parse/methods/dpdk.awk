# DPDK's captures, and the huge pages. collect/methods/dpdk.sh describes the files.

BEGIN {
  find_captures("dpdk")
  while (next_capture()) {
    EFFECT["filtered"] = "no"
    EFFECT["polling"] = yes_no(!entry_switch(AT_PID, AT_PORT, "interrupt-mode"))
  }
  read_huge_pages()
  read_boot_settings()
}

function read_huge_pages(    field, pools) {
  while (next_line("commands/dpdk/huge-pages"))
    if (split(LINE, field, " ") == 4 && LINE ~ /^[0-9 ]+$/ && LINE !~ / 0[0-9]/ && length(LINE) < 32)
      pools = joined(pools, field[1] ":" field[2] ":" field[3] ":" field[4])
  if (pools != "") emit_machine("huge_pages", pools)
}

function read_boot_settings(    kept) {
  while (next_line("commands/dpdk/at-boot")) {
    if (LINE == "end") emit_machine("kept_at_boot", kept "")
    else if (LINE == "huge-pages") kept = joined(kept, LINE)
    else if (LINE ~ /^binding (any|[0-9a-f:.]+)$/) kept = joined(kept, substr(LINE, 9))
  }
}

# MACHINE: every line of the snapshot's manifest (host, time, user, suritune, ...), and
#   kernel                        its release
#   virtual                       yes or no
#   vendor, product               from DMI
#   cpu_vendor, cpu_model, cpu_family, cpu_model_number, cpu_flags
#   memory_total, memory_available, swap_total    in bytes
#   uptime                        in seconds
#   notes                         sentences for the top of a report, a line each; `add_note` adds one

facts_machine() { parse_with facts/machine; }

add_note() { MACHINE[notes]+=${MACHINE[notes]:+$'\n'}$1; }

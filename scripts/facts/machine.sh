# The manifest, the kernel, the CPU and the memory.

facts_machine() { parse_with facts/machine; }

add_note() { MACHINE[notes]+=${MACHINE[notes]:+$'\n'}$1; }

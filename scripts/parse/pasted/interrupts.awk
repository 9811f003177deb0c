# /proc/interrupts, whole or after grep.
/^ +CPU0( +CPU[0-9]+)* *$|^ *[0-9]+: +[0-9]+ .*(MSI|APIC|GIC|-edge|-fasteoi)/ ||
KIND == "interrupts" && /^ *([0-9]+|[A-Z][A-Z][A-Z][0-9]?): +[0-9]+/ { claim("interrupts"); next }

# A file of one value under /sys or /proc. Key: value.
# It comes before the queues, whose new interrupts start on the CPUs of /proc/irq/default_smp_affinity.
setting file 15 live volatile

file_describe() { by_write "$1" "$3"; }

file_read() { read_kernel_file value "$1" "$3" || lacking=yes; }

file_stands_for() { is_same_mask "$target" "$2" "$3"; }

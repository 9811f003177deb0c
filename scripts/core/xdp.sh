# The XDP filter of Suricata's packages: where Debian's has it, and the name under which the kernel lists it.
PACKAGED_FILTER=/usr/lib/suricata/ebpf/xdp_filter.bpf
FILTER_PROGRAM=xdp_hashfilter

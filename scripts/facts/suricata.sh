# The running Suricatas, their configuration and the machine's packet sockets.
# MACHINE
#   suricatas                     the instances: suricata, or suricata@FIRST-PORT for each of several;
#                                 empty where none runs, absent where the snapshot does not say
#   suricatas_elsewhere           the process ids of those in other network namespaces
#   captures                      one for each instance and AF_PACKET port: PORT, or PORT@PID for a later reader
#   other_capture                 NFQUEUE, DPDK ..., where no instance uses AF_PACKET
#   enter_namespace               what goes before a command that acts on a port of another network namespace
#   sniffers, foreign_fanout_ids  yes where PACKET_SOCKETS is known; the fanout groups of other programs
# PACKET_SOCKETS                  by ifindex (0 is every port): other programs' NAME:PID:PROTOCOL; NAME and PID
#                                 are ? where unseen, PROTOCOL is all, ip, ipv6, arp, lldp or 0xNNNN
# SURICATA, by instance
#   pid, version, major, uptime, method, captures
#   build                         its features: hyperscan ebpf xdp hwloc profiling debug ...
#   config, config_keys           yes where CONFIG is known; its keys in order
#   config_file, edit_in, generator, container    the file; where an operator changes it; what writes it
#   overrides                     the keys that --set gives
#   newer_files                   those changed since it started, apart by commas
#   own_files, hidden_edits       how many files of ours it includes; the keys, edited since, that they override
#   outdated_file                 one that `apply` would write again
#   positional_file, unrecorded_file              one without a record: with keys such as af-packet.0.threads; without
#   replaced                      yes where its binary was deleted or upgraded since
#   filtered                      yes where the command line or the top-level bpf-filter gives a filter
#   detection                     no with --disable-detection
#   started                       yes once it has packet threads
#   runmode, runmode_argument     as the threads show it; as --runmode gives it
#   threads_workers, threads_management           how many; NAME=CPULIST of each
#   allowed_cpus, limit_memory, limit_locked, limit_cpu_quota     its cpuset; bytes, and hundredths of a CPU,
#                                 or unlimited
#   can_lock, resident, rules_loaded, rules_failed
# CONFIG, by instance             the dotted keys of --dump-config; a private value reads (hidden)
# CAPTURE, by capture
#   suricata, interface
#   entry, entry_default, entries the af-packet.N in effect; that of `default`; how many name the port
#   batches, threads, threads_asked               batches of threads started; threads in each; as written
#   cluster_type, cluster_id, defrag, tpacket, ring_size, block_size, block_timeout, copy_mode, copy_iface,
#   filtered, promisc, checksum_checks, bypass, xdp_file, xdp_mode, mmap_locked
#                                 in effect: what the sockets show, else the entry, `default` or the built-in
#   sockets, socket_inodes, live_mapped           live_mapped is the bytes of one ring
#   socket_groups, live_block_size, live_blocks, live_frame_size, live_frames     only where `ss` could be asked
#   worker_names, worker_tids, worker_cpus, worker_nice       in order of creation
import parse/suricata

declare -gA PACKET_SOCKETS=()

facts_suricata() {
  [[ -f $SNAPSHOT/commands/suricata/instances ]] || return 0
  load_facts parse_suricatas
  [[ -z ${MACHINE[suricata_note]-} ]] || add_note "${MACHINE[suricata_note]}"
  if [[ -n ${MACHINE[suricatas]+set} && -z ${MACHINE[suricatas]} ]]; then
    add_note "No Suricata is running here, so its settings and the traffic cannot be judged. In a checkout, 'make demo' shows a full report."
  fi
}

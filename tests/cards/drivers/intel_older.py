"""ixgbe, igb, igc and e1000e: drivers/net/ethernet/intel/."""

from cards.drivers.common import BASIC, TSO, TUNNELS, UDP_WITHOUT_PORTS, VLAN, driver, off, vary, words

OFFLOADS = (*BASIC, *TSO, *TUNNELS, "tx-checksum-ip-generic", "tx-checksum-sctp", "rx-hashing")
NEGOTIATING = {"autoneg": True, "pause": {"autoneg": True, "rx": True, "tx": True}}

# ixgbe_reinit_locked keeps the interrupts and the key, and runs ixgbe_setup_reta.
IXGBE_REINIT = "reset even-table"
IXGBE = driver(
    "ixgbe",
    id="8086:10fb",  # 82599 on fibre, where ixgbe_device_supports_autoneg_fc is false
    firmware="0x800006d1, 1.1876.0",
    max_mtu=9710,  # ixgbe_probe
    habits=(
        "max-is-cpus",  # ixgbe_max_channels
        "pause-autoneg-asks-for-both",  # ixgbe_set_pauseparam
        "no-tx-delay-when-paired",  # ixgbe_set_coalesce
        "samples-without-ntuple",  # ixgbe_set_rss_queues
        "raises-small-rings",  # ixgbe_set_ringparam
        "lists-rules",  # ixgbe_get_rxnfc
    ),
    effects={
        "channels": f"{IXGBE_REINIT} new-irqs drop-rules",  # ixgbe_set_channels, ixgbe_setup_tc
        "up": "even-table",  # ixgbe_open
        "down": "drop-rules",  # ixgbe_close
    }
    # ixgbe_set_ringparam, ixgbe_change_mtu, ixgbe_set_pauseparam, ixgbe_nway_reset, ixgbe_set_priv_flags
    | dict.fromkeys(words("rings mtu pause renegotiate legacy-rx"), IXGBE_REINIT)
    | dict.fromkeys(words("rx-lro rx-ntuple-filter rx-all"), IXGBE_REINIT),  # ixgbe_set_features
    max_queues=63,  # IXGBE_MAX_FDIR_INDICES
    hashed_queues=16,  # ixgbe_rss_indir_tbl_max, ixgbe_max_rss_indices
    other_channels=1,  # ixgbe_get_channels
    rings={"rx": (512, 8192), "tx": (512, 8192)},  # IXGBE_MAX_RXD_82599
    ring_step=8,  # ixgbe_set_ringparam
    coalesce={"rx-usecs": 1, "tx-usecs": 0},  # ixgbe_get_coalesce
    usecs_max=1022,  # IXGBE_MAX_EITR >> 2
    pause={"autoneg": False, "rx": True, "tx": True},  # ixgbe_sw_init, ixgbe_get_pauseparam
    flags=off("legacy-rx vf-ipsec mdd-disable-vf"),  # ixgbe_priv_flags_strings
    features_on=(*OFFLOADS, *VLAN, "rx-vlan-filter"),  # ixgbe_probe
    features_off=words("rx-lro rx-ntuple-filter rx-all hw-tc-offload l2-fwd-offload"),
    features_fixed=("highdma",),
    feature_needs={"rx-lro": "rx-checksum"},  # ixgbe_fix_features
    fields=UDP_WITHOUT_PORTS,  # ixgbe_get_rss_hash_opts
    field_choice="udp-ports",  # ixgbe_set_rss_hash_opt
    irqs_after=("{port}",),  # ixgbe_request_msix_irqs
    irq_hint=True,
    # ixgbe_gstrings_stats
    counters=words("""rx_packets tx_packets rx_bytes tx_bytes rx_pkts_nic rx_bytes_nic rx_errors rx_dropped
        rx_no_buffer_count rx_over_errors rx_crc_errors rx_frame_errors fdir_match fdir_miss rx_fifo_errors
        rx_missed_errors rx_length_errors rx_long_length_errors rx_short_length_errors tx_flow_control_xon
        rx_flow_control_xon tx_flow_control_xoff rx_flow_control_xoff rx_csum_offload_errors
        alloc_rx_page_failed alloc_rx_buff_failed rx_no_dma_resources"""),
    queue_counters=words("rx_queue_{0}_packets rx_queue_{0}_bytes"),  # ixgbe_get_strings
)

IGB = driver(
    "igb",
    id="8086:1521",  # I350
    firmware="1.63, 0x80000a05",
    speed=1000,
    max_mtu=9216,  # igb_probe
    **NEGOTIATING,
    habits=(
        "table-in-blocks",  # igb_setup_mrqc
        "irqs-apart-when-few",  # igb_set_flag_queue_pairs
        "pause-autoneg-asks-for-both",  # igb_set_pauseparam
        "no-tx-delay-when-paired",  # igb_set_coalesce
        "vlan-insert-follows-strip",  # igb_fix_features
        "raises-small-rings",  # igb_set_ringparam
        "lists-rules",  # igb_get_rxnfc
    ),
    effects={
        # igb_reinit_queues; igb_setup_mrqc deals the table only when the count has changed.
        "channels": "reset new-irqs even-table",
        "rx-ntuple-filter off": "drop-rules",  # igb_set_features
    }
    # igb_set_ringparam, igb_change_mtu, igb_set_pauseparam, igb_nway_reset, igb_set_priv_flags,
    # igb_set_features
    | dict.fromkeys(words("rings mtu pause-autoneg renegotiate legacy-rx rx-ntuple-filter rx-all"), "reset"),
    max_queues=8,  # igb_get_max_rss_queues
    other_channels=1,  # igb_get_channels
    rings={"rx": (256, 4096), "tx": (256, 4096)},  # IGB_DEFAULT_RXD, IGB_MAX_RXD
    ring_step=8,  # igb_set_ringparam
    coalesce={"rx-usecs": 3, "tx-usecs": 0},  # igb_get_coalesce
    usecs_max=10000,  # igb_set_coalesce
    usecs_refused=(2, *range(4, 10)),
    flags=off("legacy-rx"),  # igb_priv_flags_strings
    features_on=(*OFFLOADS, *VLAN, "hw-tc-offload"),  # igb_probe
    features_off=("rx-ntuple-filter", "rx-all"),
    features_fixed=("highdma", "rx-vlan-filter"),
    key="hidden",  # igb_setup_mrqc; igb_ethtool_ops has no get_rxfh_key_size on 6.1 and 6.12
    fields=UDP_WITHOUT_PORTS,  # igb_get_rss_hash_opts
    field_choice="udp-ports",  # igb_set_rss_hash_opt
    irqs_before=("{port}",),  # igb_request_msix, which sets no CPUs
    # igb_gstrings_stats, igb_gstrings_net_stats
    counters=words("""rx_packets tx_packets rx_bytes tx_bytes rx_broadcast rx_multicast rx_crc_errors
        rx_no_buffer_count rx_missed_errors rx_long_length_errors rx_short_length_errors rx_align_errors
        rx_flow_control_xon rx_flow_control_xoff tx_flow_control_xon tx_flow_control_xoff rx_long_byte_count
        rx_errors rx_length_errors rx_over_errors rx_frame_errors rx_fifo_errors"""),
    # igb_get_strings
    queue_counters=tuple(
        f"rx_queue_{{0}}_{name}" for name in words("packets bytes drops csum_err alloc_failed")
    ),
)

E1000E = driver(
    "e1000e",
    id="8086:10d3",  # 82574L
    firmware="2.1-0",
    speed=1000,
    max_mtu=9212,  # e1000_82574_info
    **NEGOTIATING,
    lacks=("-l", "-L", "-x"),  # e1000_ethtool_ops
    habits=(
        "irqs-apart",  # e1000_request_msix
        "pause-autoneg-asks-for-both",  # e1000_set_pauseparam
        "shows-partner",  # e1000_get_link_ksettings
        "vlan-insert-follows-strip",  # e1000_fix_features
        "raises-small-rings",  # e1000_set_ringparam
    ),
    # e1000_set_ringparam, e1000_change_mtu, e1000_set_pauseparam, e1000_nway_reset, e1000_set_features
    effects=dict.fromkeys(
        words("rings mtu pause-autoneg renegotiate rx-checksum rx-hashing rx-vlan-hw-parse rx-fcs rx-all"),
        "reset",
    ),
    max_queues=1,
    rings={"rx": (256, 4096), "tx": (256, 4096)},  # E1000_DEFAULT_RXD, E1000_MAX_RXD
    ring_step=8,  # e1000_set_ringparam
    coalesce={"rx-usecs": 3},  # e1000_get_coalesce
    usecs_max=10000,  # e1000_set_coalesce
    usecs_refused=(2, *range(5, 10)),
    features_on=(*BASIC, *TSO, *VLAN, "tx-checksum-ip-generic", "rx-hashing"),  # e1000_probe
    features_off=("rx-fcs", "rx-all"),
    features_fixed=("highdma", "rx-vlan-filter"),
    key="absent",
    slots=0,
    fields=UDP_WITHOUT_PORTS,  # e1000_get_rxnfc
    field_choice="nothing",
    irqs_after=("{port}",),  # e1000_request_msix
    # e1000_gstrings_stats
    counters=words("""rx_packets tx_packets rx_bytes tx_bytes rx_errors rx_length_errors rx_over_errors
        rx_crc_errors rx_frame_errors rx_no_buffer_count rx_missed_errors rx_long_length_errors
        rx_short_length_errors rx_align_errors rx_flow_control_xon rx_flow_control_xoff tx_flow_control_xon
        tx_flow_control_xoff rx_csum_offload_errors alloc_rx_buff_failed"""),
)

DESCRIPTIONS = {
    "e1000e": E1000E,
    "ixgbe": IXGBE,
    # With IXGBE_FCOE, ixgbe_probe adds these to the features and not to those that can change.
    "ixgbe-fcoe": vary(IXGBE, features_fixed=("highdma", "tx-checksum-fcoe-crc", "tx-fcoe-segmentation")),
    "ixgbe-x550": vary(
        IXGBE,
        id="8086:1563",  # on copper: ixgbe_device_supports_autoneg_fc
        **NEGOTIATING,
        hashed_queues=64,  # ixgbe_rss_indir_tbl_max
        slots=512,  # ixgbe_rss_indir_tbl_entries
        rings={"rx": (512, 32768), "tx": (512, 32768)},  # IXGBE_MAX_RXD_X550
    ),
    "igb": IGB,
    "igb-key": vary(IGB, kernel=(7, 3), key="settable"),  # igb_set_rxfh; igb_sw_init draws the key once
    # The same in igc_ethtool_set_channels, _set_rxfh, _set_pauseparam, _set_coalesce, igc_setup_mrqc,
    # igc_set_flag_queue_pairs, igc_fix_features and igc_gstrings_stats.
    "igc": vary(
        IGB,
        driver="igc",
        id="8086:125c",  # I226-V
        firmware="2017:888d",
        speed=2500,
        max_queues=4,  # igc_get_max_rss_queues
        coalesce={"rx-usecs": 3, "tx-usecs": 3},  # igc_ethtool_get_coalesce
        features_on=(*OFFLOADS, "tx-tcp-ecn-segmentation", "hw-tc-offload"),  # igc_probe
        features_off=(*VLAN, "rx-ntuple-filter"),
        features_fixed=("highdma",),
    ),
}

"""i40e, ice and their virtual function, iavf: drivers/net/ethernet/intel/."""

from cards.drivers.common import BASIC, IP_CHECKSUMS, OLD, TSO, TUNNELS, VLAN, driver, off, vary, words

OFFLOADS = (
    *BASIC,
    *TSO,
    *TUNNELS,
    *VLAN,
    "tx-tcp-ecn-segmentation",
    "tx-checksum-sctp",
    "rx-hashing",
    "highdma",
)
ADAPTIVE = {"adaptive-rx": True, "adaptive-tx": True, "rx-usecs": 50, "tx-usecs": 50}
NO_PAUSE = off("autoneg rx tx")
NEGOTIATING = {"autoneg": True, "pause": {"autoneg": True, "rx": True, "tx": True}}

# i40e_reset_and_rebuild ends in i40e_pf_config_rss. The vectors stay from i40e_probe.
I40E_REBUILD = "reset request-irqs stored-key stored-table"
I40E = driver(
    "i40e",
    id="8086:1572",  # X710
    firmware="9.20 0x8000d95e 1.3353.0",
    max_mtu=9702,  # i40e_config_netdev
    habits=(
        "cuts-queues-to-cpus",  # i40e_reconfig_rss_queues
        "other-channel-is-ntuple",  # i40e_get_channels
        "stores-rss",  # i40e_set_rxfh: any request stores a table, the default one if it brings none
        "no-delay-while-adaptive",  # __i40e_set_coalesce
        "even-delays",  # i40e_set_itr_per_queue
        "pause-autoneg-is-the-links",  # i40e_set_pauseparam
        "vectors-for-all",  # i40e_init_msix
        "lists-rules",  # i40e_get_rxnfc
    ),
    effects={
        "fewer-queues": "forget",  # i40e_reconfig_rss_queues
        "channels": I40E_REBUILD,
        "rings": "reset",  # i40e_set_ringparam
        "mtu": "reset",  # i40e_change_mtu
        "pause": "reset",  # i40e_set_pauseparam
        "renegotiate": "reset",  # i40e_nway_reset
        "rx-hashing off": "zero-table",  # i40e_set_features
        "rx-hashing on": "stored-key stored-table",
        "rx-ntuple-filter": I40E_REBUILD,  # i40e_set_ntuple
        "rx-ntuple-filter off": "drop-rules",
    }
    # i40e_set_priv_flags
    | dict.fromkeys(words("veb-stats legacy-rx disable-source-pruning disable-fw-lldp"), I40E_REBUILD),
    other_channels=1,
    hashed_queues=64,  # rss_size_max, in i40e_sw_init
    rings={"rx": (512, 4096), "tx": (512, 4096)},  # i40e_get_max_num_descriptors
    ring_step=32,  # i40e_set_ringparam
    coalesce=ADAPTIVE | {"tx-frames-irq": 256, "rx-usecs-high": 0, "tx-usecs-high": 0},  # i40e_ethtool_ops
    pause=NO_PAUSE,
    # i40e_gstrings_priv_flags
    flags=off("MFP total-port-shutdown LinkPolling")
    | {"flow-director-atr": True}
    | off("veb-stats hw-atr-eviction link-down-on-close legacy-rx disable-source-pruning disable-fw-lldp")
    | off("rs-fec base-r-fec vf-vlan-pruning"),
    flags_fixed=("MFP", "total-port-shutdown"),
    features_on=(*OFFLOADS, "tx-checksum-ip-generic", "rx-ntuple-filter"),  # i40e_config_netdev
    features_off=("hw-tc-offload", "l2-fwd-offload", "loopback"),
    features_fixed=("rx-vlan-filter",),
    key_size=52,  # I40E_HKEY_ARRAY_SIZE
    slots=512,  # I40E_HLUT_ARRAY_SIZE
    field_choice="any",  # i40e_get_rss_hash_bits
    irq_name="i40e-{port}-{kind}-{queue}",  # i40e_vsi_request_irq_msix
    irq_hint=True,
    irqs_before=("i40e-{pci}:misc",),  # i40e_probe
    irqs_after=("i40e-{pci}:fdir-TxRx-0",),  # i40e_vsi_open
    # i40e_gstrings_net_stats, i40e_gstrings_misc_stats, i40e_gstrings_stats
    counters=words("""rx_packets tx_packets rx_bytes tx_bytes rx_errors rx_dropped rx_missed_errors
        rx_length_errors rx_crc_errors rx_unicast rx_multicast rx_broadcast rx_unknown_protocol rx_alloc_fail
        rx_pg_alloc_fail port.rx_bytes port.rx_unicast port.rx_multicast port.rx_broadcast port.rx_discards
        port.rx_crc_errors port.rx_csum_bad port.rx_length_errors port.link_xon_rx port.link_xoff_rx
        port.link_xon_tx port.link_xoff_tx port.rx_undersize port.rx_fragments port.rx_oversize
        port.rx_jabber"""),
    queue_counters=words(
        "tx-{0}.packets tx-{0}.bytes rx-{0}.packets rx-{0}.bytes"
    ),  # i40e_gstrings_queue_stats
)

# ice_vsi_rebuild runs ice_vsi_cfg_rss_lut_key, ice_vsi_set_rss_flow_fld and ice_set_rss_vsi_ctx.
ICE_REBUILD = "reset request-irqs stored-key stored-table first-fields no-transform"
ICE = driver(
    "ice",
    id="8086:159b",  # E810-XXV
    firmware="4.40 0x8001c967 1.3534.0",
    auxiliary="ice.roce",  # ice_plug_aux_dev; ice_set_channels is busy while it has a driver
    speed=25000,
    max_mtu=9702,  # ice_cfg_netdev
    habits=(
        "max-is-cpus",  # ice_get_max_rxq
        "stores-rss",  # ice_set_rxfh
        "no-change-sets-transform",  # ice_set_rxfh tests one bit, and RXH_XFRM_NO_CHANGE has them all
        "no-delay-while-adaptive",  # ice_set_rc_coalesce
        "pause-autoneg-is-the-links",  # ice_set_pauseparam
        "shows-partner",  # ice_get_settings_link_up
        "vectors-for-all",  # ice_ena_msix_range
        "lists-rules",  # ice_get_rxnfc
    ),
    effects={
        "channels": f"{ICE_REBUILD} even-table-unless-set",  # ice_set_channels
        "rings": "reset",  # ice_set_ringparam
        "mtu": "reset",  # ice_change_mtu
        "pause": "reset",  # ice_set_fc
        "renegotiate": "reset",  # ice_nway_reset
        "legacy-rx": "reset",  # ice_set_priv_flags
        "rx-hashing off": "zero-table",  # ice_vsi_manage_rss_lut
        "rx-hashing on": "stored-table",
        "rx-ntuple-filter off": "drop-rules",  # ice_vsi_manage_fdir
    },
    channels="mixed",  # ice_set_channels
    max_queues=256,
    other_channels=1,
    rings={"rx": (2048, 8160), "tx": (256, 8160)},  # ICE_DFLT_NUM_RX_DESC, ICE_MAX_NUM_DESC
    ring_step=32,  # ice_set_ringparam
    coalesce=ADAPTIVE | {"rx-usecs-high": 0},  # ice_ethtool_ops
    pause=NO_PAUSE,
    # ice_gstrings_priv_flags
    flags=off("link-down-on-close fw-lldp-agent vf-true-promisc-support mdd-auto-reset-vf")
    | off("vf-vlan-pruning legacy-rx"),
    features_on=(*OFFLOADS, *IP_CHECKSUMS, "rx-ntuple-filter", "rx-vlan-filter"),  # ice_set_netdev_features
    features_off=("hw-tc-offload", "loopback", "rx-fcs"),
    key_size=52,  # ICE_VSIQF_HKEY_ARRAY_SIZE
    slots=2048,  # ICE_LUT_PF_SIZE
    transform="symmetric-xor",  # ice_ethtool_ops
    field_choice="any",  # ice_parse_hash_flds
    irq_name="ice-{port}-{kind}-{queue}",  # ice_vsi_req_irq_msix
    irq_hint=True,
    irqs_before=("ice-{pci}:misc",),  # ice_req_irq_msix_misc
    irqs_after=("ice-{pci}:ctrl-TxRx-0",),  # ice_vsi_open_ctrl
    # ice_gstrings_vsi_stats, ice_gstrings_pf_stats
    counters=words("""rx_unicast rx_multicast rx_broadcast rx_bytes rx_dropped rx_unknown_protocol
        rx_alloc_fail rx_pg_alloc_fail rx_bytes.nic rx_unicast.nic rx_multicast.nic rx_broadcast.nic
        link_xon_rx.nic link_xon_tx.nic link_xoff_rx.nic link_xoff_tx.nic rx_undersize.nic rx_fragments.nic
        rx_oversize.nic rx_jabber.nic rx_csum_bad.nic rx_dropped.nic rx_crc_errors.nic"""),
    queue_counters=words("rx_queue_{0}_packets rx_queue_{0}_bytes"),  # __ice_get_strings
)

# iavf_reset_task calls iavf_init_rss, which forgets the key and the table.
IAVF_RESET = "reset first-key even-table"
IAVF = driver(
    "iavf",
    id="8086:1889",  # of an E810, whose driver offers advanced RSS
    firmware="N/A",
    speed=25000,
    max_mtu=9702,
    habits=(
        "no-change-sets-transform",  # iavf_set_rxfh, as in ice
        "fields-unknown-until-set",  # iavf_get_adv_rss_hash_opt, iavf_set_adv_rss_hash_opt
        "no-delay-while-adaptive",  # iavf_set_itr_per_queue
        "even-delays",
        "lists-rules",  # iavf_get_rxnfc
    ),
    effects={
        "channels": f"{IAVF_RESET} new-irqs",  # iavf_set_channels, iavf_reinit_interrupt_scheme
        "rings": IAVF_RESET,  # iavf_set_ringparam
        "mtu": IAVF_RESET,  # iavf_change_mtu
    },
    max_queues=16,  # IAVF_MAX_REQ_QUEUES
    other_channels=1,  # iavf_get_channels
    rings={"rx": (512, 4096), "tx": (512, 4096)},  # IAVF_DEFAULT_RXD, IAVF_MAX_RXD
    ring_step=32,  # iavf_set_ringparam
    coalesce=ADAPTIVE,  # iavf_ethtool_ops
    features_on=(*OFFLOADS, *IP_CHECKSUMS, "rx-ntuple-filter"),  # iavf_process_config
    features_fixed=("rx-vlan-filter",),
    key_size=52,  # the host gives both sizes: iavf_parse_vf_resource_msg
    slots=64,
    transform="symmetric-xor",  # iavf_ethtool_ops
    field_choice="any",  # iavf_adv_rss_parse_hash_flds
    irq_name="iavf-{port}-{kind}-{queue}",  # iavf_request_traffic_irqs
    irq_hint=True,
    irqs_before=("iavf-{pci}:mbx",),  # iavf_request_misc_irq
    # iavf_gstrings_stats, iavf_gstrings_queue_stats
    counters=words(
        "rx_bytes rx_unicast rx_multicast rx_broadcast rx_discards rx_unknown_protocol tx_discards"
    ),
    queue_counters=words("tx-{0}.packets tx-{0}.bytes rx-{0}.packets rx-{0}.bytes"),
)

DESCRIPTIONS = {
    "i40e": I40E,
    "i40e-autoneg": vary(I40E, **NEGOTIATING),
    "i40e-old": vary(
        I40E,
        kernel=(5, 10),
        ethtool=(6, 1),
        irq_cpus="from-zero",  # i40e_vsi_request_irq_msix calls irq_set_affinity_hint
        counters=tuple(name for name in I40E["counters"] if name != "rx_missed_errors"),
    ),
    "ice": ICE,
    "ice-irdma": vary(ICE, auxiliary_driver="irdma"),  # irdma_auxiliary_id_table; irdma.gen_2 on 7.3
    "ice-autoneg": vary(ICE, **NEGOTIATING),
    # ice_vsi_req_irq_msix calls irq_set_affinity_hint.
    "ice-old": vary(ICE, **OLD, transform=None, irq_cpus="from-zero"),
    "iavf": IAVF,
    # Of an X710. Without ADV_RSS_SUPPORT, iavf_set_rxfh refuses even "no change" of the transform.
    "iavf-basic-rss": vary(
        IAVF,
        id="8086:154c",
        speed=10000,
        first_queues=4,
        field_choice=None,
        features_on=(*OFFLOADS, *IP_CHECKSUMS),
        more_habits=("host-refuses-transform",),
        fewer_habits=("lists-rules",),
    ),
}

"""The inputs of the golden outputs. Each sensor has many faults at once, so that few runs show them all.

A fault is a case of tests/recommendations, named without `test_`, or a function of this file.
"""

from functools import cache

from cases import all_cases
from model import logs
from model.sensor import Sensor


def traffic(**changes):
    return lambda sensor: vars(sensor.traffic).update(changes)


def counters(grown):
    return lambda sensor: sensor.traffic.counters.update(grown)


def blocked(reason):
    return counters({f"ips.drop_reason.{reason}": 96_000, "ips.blocked": 96_000, "ips.accepted": 4_704_000})


def as_installed(sensor):
    for part in sensor.firmware, sensor.system, sensor.network, sensor.engine:
        part.stock()


def on_two_cards(sensor):
    sensor.network.port("eth2").pci = "0000:99:00.0"


def in_a_cloud(sensor):
    sensor.port.use_driver("ena")
    sensor.traffic.nic = {"bw_in_allowance_exceeded": 9000}


SENSORS = {
    "tuned": ["symmetric-rss"],
    "stock": ["symmetric-rss", as_installed, traffic(loss=0.03)],
    "overloaded": [
        "symmetric-rss",
        "translation_while_losing aspm_on link_may_sleep unused_virtualization_while_losing cpu_without_ddio",
        "prefetchers_while_losing firmware_keeps_the_frequency enough_dimms_in_the_wrong_slots",
        "link_trained_narrow no_distances no_l3 banned_cpus_do_not_protect_an_interrupt",
        "the_management_port_interrupts_a_worker workqueues_on_a_worker a_log_shipper_on_a_worker",
        "the_papers_boot_options the_stock_governor max_cstate_3_allows_c6 merging_offloads",
        "pause_frames_left_on other_readers_are_named_once settings_that_a_reboot_would_lose",
        "port_that_can_answer uneven_table hash_on_the_source_alone adaptive_moderation_while_losing",
        "management_on_a_worker the_typo_of_an_old_sample_file a_handful_of_rules filter_in_the_entry",
        "hyperscan_not_chosen bypass_is_offered_under_loss delayed_detect",
        "costly_and_repeated_logs_under_loss leblonds_preallocated_sessions interrupt_cpu_saturated",
        "stream_memcap offloaded_checksums packets_that_the_decoder_gives_up_on the_alert_queue_overflows",
        "a_full_disk backlog_drops_across_a_wrap flows_blocked_for_a_missing_handshake",
        traffic(loss=0.2, busy=89),
    ],
    "one-queue": [
        "single-queue",
        "the_sibling_is_not_isolated workers_keep_their_tick rps_to_the_other_node",
        "the_ring_that_septun_found_too_large interrupt_cpu_misses_the_cache",
        "kernel_before_the_symmetric_hash flows_move_under_the_kernels_hash auto_ignores_the_cpu_set",
        "red_piranhas_pending_packets a_rule_whose_script_fails a_log_that_was_rotated_away",
        "merged_packets_are_cut crc_errors a_parser_that_gives_up_on_many_flows budget_keeps_running_out",
        "swapping",
        blocked("stream_error"),
        counters({"flow.memcap": 9000}),
        traffic(loss=0.2, throttled=60, waiting=50, steal=20),
    ],
    "per-cpu": [
        "per-cpu",
        "leblond_with_the_default_key a_flag_drops_the_default_isolation",
        "workers_doubled_up_beside_idle_cores an_attached_filter_with_nothing_to_bypass",
        "a_ring_too_short_for_the_load http_bodies_without_any_limit jumbo_frames_on_a_standard_mtu",
        "oversize_frames one_direction_is_tagged rule_that_steers",
        "reassembly_that_cannot_store_data_at_its_memcap a_disk_that_suricata_fills_within_the_hour",
        blocked("applayer_error"),
        traffic(loss=0.03),
    ],
    "two-ports": [
        "symmetric-rss",
        "more_queues_than_workers a_copied_entry red_piranhas_packet_size_in_every_pooled_packet",
        "workers_on_the_wrong_node card_overflows",
        "reassembly_that_fails_far_below_its_memcap_is_not_blamed_on_it",
        "extracted_files_that_cannot_be_written packets_that_the_other_port_refuses one_way_mirror",
        "slow_memory",
        on_two_cards,
        traffic(loss=0.2, first_busy=90, first_share=0.6),
    ],
    "inline": [
        "basic",
        "passive_settings_on_a_pair round_robin one_node_for_two_sockets interleaving_on_an_unknown_vendor",
        "old_cpu port_not_promiscuous version_7_without_the_defrag_key",
        "version_7_shows_a_full_fragment_pool_only_as_an_event",
        "more_preallocated_flows_than_the_memcap_allows",
    ],
    "split-feed": [
        "basic",
        "each_direction_on_a_capture_of_its_own two_entries_of_one_thread autofp four_sockets",
        "flows_that_either_a_rule_or_a_policy_blocked_are_not_certain",
    ],
    "bond": ["symmetric-rss", "bond_discards_on_its_backup", traffic(paused=True)],
    "cloud": [
        "basic",
        in_a_cloud,
        blocked("exception_policy_flow_drop"),
        "loss_despite_time_and_a_long_ring",
    ],
    "ips": [
        "basic",
        "passive_settings_on_a_pair unknown_driver gaps_without_local_loss",
        blocked("nfq_error"),
        counters({"http.memcap": 9000}),
    ],
    "no-traffic": ["symmetric-rss", "no_traffic a_second_instance_with_the_stock_id"],
    "restarted": ["symmetric-rss", traffic(outcome="restarted")],
    "recovered": ["symmetric-rss", "worse_interval_in_the_last_day", blocked("applayer_memcap")],
    "no-suricata": ["symmetric-rss", "no_suricata"],
    "nfqueue": ["basic", "other_method_is_named"],
}

QUIET, SPIKE = (100_000, 0), (100_000, 9000)
LOGS = {
    "periodic.log": logs.stats_log(logs.run([*[QUIET] * 4, SPIKE] * 6)),
    "gaps.json": logs.eve(logs.run([(100_000, 0, {"tcp.reassembly_gap": 900})] * 5, logs.run([SPIKE] * 4))),
    "losing.json": logs.eve(logs.run([SPIKE] * 3)),
}


@cache
def faults_of_cases():
    return {test.fault.name.removeprefix("test_"): test.fault.spoil for test in all_cases()}


def build(name):
    return spoilt(*SENSORS[name])


def spoilt(profile, *faults):
    sensor = Sensor.tuned(profile)
    for fault in faults:
        for spoil in [fault] if callable(fault) else [faults_of_cases()[word] for word in fault.split()]:
            spoil(sensor)
    return sensor

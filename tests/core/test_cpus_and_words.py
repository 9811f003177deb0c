"""CPU lists, and numbers as people read them."""

import pytest
from product import shell


def result(function, *arguments):
    script = 'import core/cpus core/words; out=; "$1" out "${@:2}" || out=refused; printf %s "$out"'
    return shell(script, function, *arguments)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (["cpus_union", "8,0-2", "2 08 9"], "0 1 2 8 9"),
        (["cpus_union", ""], ""),
        (["cpus_union", "3-1"], "refused"),
        (["cpus_union", "0-99999999"], "refused"),
        (["cpus_union", "a[$(exit 3)]"], "refused"),
        (["cpus_without", "0-5", "1", "4-9"], "0 2 3"),
        (["cpus_common", "0-5", "4-9"], "4 5"),
        (["cpus_count", "0-1023,5"], "1024"),
        (["cpus_ranges", "0 1 2 4 6 7 100"], "0-2,4,6-7,100"),
        (["cpus_mask", ""], "0"),
        (["cpus_mask", "2"], "4"),
        (["cpus_mask", "0,31,96"], "1,00000000,00000000,80000001"),
        (["cpus_from_mask", "1,00000000,00000000,80000001"], "0 31 96"),
        (["cpus_from_mask", "xyz"], "refused"),
        (["show_bytes", "1610612736"], "1.5 GiB"),
        (["show_bytes", "512"], "512 B"),
        (["show_bit_rate", "10000000000"], "10 Gbit/s"),
        (["parse_size", "64mb"], "67108864"),
        (["parse_size", "1.5 GiB"], "1610612736"),
        (["parse_size", "1g"], "refused"),
        (["listed", "a", "b", "c"], "a, b and c"),
        (["listed", *"abcdefghij"], "a, b, c, d, e, f, g and 3 more"),
        (["quoted", "ethtool", "it's $HOME", ""], "ethtool 'it'\\''s $HOME' ''"),
    ],
)
def test_results(call, expected):
    assert result(*call) == expected


@pytest.mark.parametrize(
    ("part", "whole", "expected"),
    [
        (0, 5, "0%"),
        (1, 1_000_000, "under 0.01%"),
        (1, 1 << 61, "under 0.01%"),
        (9, 100_000, "under 0.01%"),
        (347, 1_000_000, "0.035%"),
        (1, 1000, "0.1%"),
        (1234, 100_000, "1.23%"),
        (1, 10, "10%"),
        (12_345, 100_000, "12.3%"),
        (1, 8, "12.5%"),
        (1 << 60, 1 << 61, "50%"),
        (99_996, 100_000, "99.9%"),
        (7, 7, "100%"),
    ],
)
def test_a_share_reads_the_same_in_a_finding_and_in_a_report(part, whole, expected):
    program = f'include "model/funnel"; percent({part}; {whole}) | show_percent'
    assert shell('import core/records; jq_with_modules -rn "$1"', program) == expected
    assert result("show_percent", part, whole) == expected

"""The Toeplitz computation, against hashing flows bit by bit."""

import random

from model.network_port import RANDOM_KEY, SYMMETRIC_KEY
from product import PROJECT, run


def toeplitz(key, data):
    bits, size = int.from_bytes(key), 8 * len(key)
    value = 0
    for at in range(8 * len(data)):
        if data[at // 8] >> 7 - at % 8 & 1:
            value ^= bits >> size - 32 - at & 0xFFFFFFFF
    return value


def toeplitz_awk(tmp_path, program, env):
    (tmp_path / "main.awk").write_text(f"BEGIN {{ {program} }}")
    parts = [
        PROJECT / "scripts/parse/common.awk",
        PROJECT / "scripts/facts/toeplitz.awk",
        tmp_path / "main.awk",
    ]
    return run("awk", *(word for part in parts for word in ("-f", part)), env=env).stdout.split()


def test_the_terms_add_up_to_the_known_hash(tmp_path, awk):
    flow = bytes([192, 0, 2, 1, 198, 51, 100, 7]) + (49152).to_bytes(2) + (443).to_bytes(2)
    program = f"""key = bits_of("{SYMMETRIC_KEY.hex(":")}"); flow = bits_of("{flow.hex(":")}")
        for (i = 0; i < 96; i++) if (substr(flow, i + 1, 1) + 0) sum = bitwise_xor(sum, toeplitz_term(key, i))
        print whole(sum)"""
    assert toeplitz_awk(tmp_path, program, awk) == [str(0x5F405F40)]
    assert toeplitz(SYMMETRIC_KEY, flow) == 0x5F405F40


def test_symmetry_agrees_with_hashing_flows_both_ways(tmp_path, awk):
    chance = random.Random(2)
    keys = [RANDOM_KEY[:40], bytes.fromhex("6d5a1234") * 10]
    for at in range(42):
        key = bytearray(chance.randbytes(2) * 21)
        key[at] ^= 1 << chance.randrange(8)
        keys.append(bytes(key))

    def symmetric(key, size, ports):
        flows = ([chance.randbytes(each) for each in (size, size, 2 * ports, 2 * ports)] for _ in range(24))
        return all(toeplitz(key, a + b + p + q) == toeplitz(key, b + a + q + p) for a, b, p, q in flows)

    trials = [(key, size, ports) for key in keys for size in (4, 16) for ports in (0, 1)]
    lines = (
        f'print toeplitz_symmetric(bits_of("{key.hex()}"), {8 * size}, {ports})'
        for key, size, ports in trials
    )
    expected = [str(int(symmetric(*trial))) for trial in trials]
    assert toeplitz_awk(tmp_path, "\n".join(lines), awk) == expected
    assert set(expected) == {"0", "1"}

"""Downloads over TLS 1.3 and QUIC version 1.

What a sensor can read is real: the hellos, and QUIC's Initial packets with their public keys. The rest is
seeded random bytes in real framing, which nobody without the keys can tell from ciphertext. A TLS library
would not give the same bytes twice.
"""

import hmac
import random
from collections.abc import Iterator

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from flows.conversations import TLS_RECORD_LIMIT, vector

from .sessions import Message, Session, tcp_session, udp_session

HTTPS_PORT = 443
CHANGE_CIPHER, HANDSHAKE, APPLICATION_DATA = 20, 22, 23
CERTIFICATE_BYTES, REQUEST_BYTES = 3600, 500
# A client asks for a long download in parts, as a video player does.
PART_BYTES = 1 << 20
QUIC_DATAGRAM_BYTES, QUIC_ACK_BYTES, QUIC_PACKETS_PER_ACK = 1350, 35, 10
QUIC_VERSION = b"\0\0\0\1"
# RFC 9001, section 5.2.
INITIAL_SALT = bytes.fromhex("38762cf7f55934b34d179ae6a4c80cadccbb7f0a")


def _hello(rng: random.Random, kind: int, session: bytes, choices: bytes, more: dict[int, bytes]) -> bytes:
    extensions = b"".join(number.to_bytes(2, "big") + vector(2, body) for number, body in more.items())
    body = b"\3\3" + rng.randbytes(32) + vector(1, session) + choices + vector(2, extensions)
    return bytes([kind]) + vector(3, body)


def _hellos(rng: random.Random, name: str, protocol: bytes, session: bytes) -> tuple[bytes, bytes]:
    tls_1_3, x25519 = b"\3\4", b"\0\x1d"
    offer = {
        0: vector(2, b"\0" + vector(2, name.encode())),
        10: vector(2, x25519 + b"\0\x17"),
        13: vector(2, b"\4\3\x08\4\4\1"),
        16: vector(2, vector(1, protocol)),
        43: vector(1, tls_1_3),
        51: vector(2, x25519 + vector(2, rng.randbytes(32))),
    }
    choice = {43: tls_1_3, 51: x25519 + vector(2, rng.randbytes(32))}
    return (
        _hello(rng, 1, session, vector(2, b"\x13\1\x13\2\x13\3") + vector(1, b"\0"), offer),
        _hello(rng, 2, session, b"\x13\1\0", choice),
    )


def _pieces(total: int, most: int) -> Iterator[int]:
    return (min(most, total - start) for start in range(0, total, most))


def tls_download(rng: random.Random, name: str, size: int, seconds: float = 0) -> Session:
    def record(kind: int, content: bytes) -> bytes:
        return bytes([kind, 3, 3]) + vector(2, content)

    def sealed(size: int) -> bytes:
        lengths = _pieces(size, TLS_RECORD_LIMIT)
        return b"".join(record(APPLICATION_DATA, rng.randbytes(length + 17)) for length in lengths)

    client, server = _hellos(rng, name, b"h2", rng.randbytes(32))
    messages = [
        (True, record(HANDSHAKE, client)),
        (False, record(HANDSHAKE, server) + record(CHANGE_CIPHER, b"\1") + sealed(CERTIFICATE_BYTES)),
        (True, record(CHANGE_CIPHER, b"\1") + sealed(36)),
    ]
    for part in _pieces(size, PART_BYTES):
        messages += [(True, sealed(REQUEST_BYTES)), (False, sealed(part))]
    return tcp_session(HTTPS_PORT, messages, seconds)


def _expand(secret: bytes, label: bytes, length: int) -> bytes:
    info = length.to_bytes(2, "big") + vector(1, b"tls13 " + label) + b"\0"
    return hmac.digest(secret, info + b"\1", "sha256")[:length]


def _quic_length(length: int) -> bytes:
    return (0x4000 | length).to_bytes(2, "big")


def _initial(first_id: bytes, side: bytes, ids: bytes, hello: bytes) -> bytes:
    """Packet number 0, padded and protected as in RFC 9001, section 5."""
    secret = _expand(hmac.digest(INITIAL_SALT, first_id, "sha256"), side + b" in", 32)
    frames = (b"\6\0" + _quic_length(len(hello)) + hello).ljust(1200, b"\0")
    header = b"\xc3" + QUIC_VERSION + ids + b"\0" + _quic_length(4 + len(frames) + 16)
    cipher = AESGCM(_expand(secret, b"quic key", 16))
    sealed = cipher.encrypt(_expand(secret, b"quic iv", 12), frames, header + bytes(4))
    mask = (
        Cipher(algorithms.AES(_expand(secret, b"quic hp", 16)), modes.ECB()).encryptor().update(sealed[:16])
    )
    return bytes([header[0] ^ mask[0] & 0x0F]) + header[1:] + mask[1:5] + sealed


def quic_download(rng: random.Random, name: str, size: int, seconds: float = 0) -> Session:
    first_id, client_id, server_id = (rng.randbytes(8) for _ in range(3))
    ids = {
        True: vector(1, server_id) + vector(1, client_id),
        False: vector(1, client_id) + vector(1, server_id),
    }

    def handshake(to_server: bool, length: int) -> Message:
        header = bytes([0xE0 | rng.randrange(16)]) + QUIC_VERSION + ids[to_server] + _quic_length(length)
        return to_server, header + rng.randbytes(length)

    def short(to_server: bool, length: int) -> Message:
        header = bytes([0x40 | rng.randrange(64)]) + (server_id if to_server else client_id)
        return to_server, header + rng.randbytes(max(length, QUIC_ACK_BYTES) - len(header))

    client, server = _hellos(rng, name, b"h3", b"")
    messages = [
        (True, _initial(first_id, b"client", vector(1, first_id) + vector(1, client_id), client)),
        (False, _initial(first_id, b"server", ids[False], server)),
        *(handshake(False, length) for length in _pieces(CERTIFICATE_BYTES, 1200)),
        handshake(True, 60),
    ]
    for part in _pieces(size, PART_BYTES):
        messages.append(short(True, REQUEST_BYTES))
        for count, length in enumerate(_pieces(part, QUIC_DATAGRAM_BYTES), 1):
            messages.append(short(False, length))
            if count % QUIC_PACKETS_PER_ACK == 0:
                messages.append(short(True, QUIC_ACK_BYTES))
    return udp_session(HTTPS_PORT, messages, seconds)

"""Results of `suritune tune`, in its format 1, for the tests of what acts on them."""

import json

TCMALLOC = "/usr/lib/x86_64-linux-gnu/libtcmalloc_minimal.so.4"
CACHES = "glibc.malloc.tcache_count=1024:glibc.malloc.trim_threshold=268435456:glibc.malloc.top_pad=16777216"
TLS = "app-layer.protocols.tls.encryption-handling"
TABLES = {
    "flow.hash-size": "262144",
    "flow.prealloc": "50000",
    "flow.memcap": "256mb",
    "stream.prealloc-sessions": "8192",
    "stream.reassembly.segment-prealloc": "8192",
}
FREE = {
    "tcmalloc": {"environment": {"LD_PRELOAD": TCMALLOC}},
    "heap": {"environment": {"GLIBC_TUNABLES": CACHES}},
    "profile-high": {"settings": {"detect.profile": "high"}},
    "boyer-moore": {"settings": {"spm-algo": "bm"}},
    "larger-tables": {"settings": TABLES},
    "threaded-logs": {
        "settings": {"outputs.eve-log.threaded": "yes"},
        "positional": {"outputs.1.eve-log.threaded": "yes"},
        "note": "The file names change.",
    },
}
TRADE_OFFS = {
    "bypass-encrypted": {"settings": {TLS: "bypass", "stream.bypass": "yes", "stream.reassembly.depth": "0"}},
    "bypass-depth": {
        "settings": {"stream.bypass": "yes"},
        "alerts_lost": 2,
        "lost_signatures": [{"gid": 1, "sid": 2000001, "signature": "Late attack", "alerts": 2}],
        "recommended": False,
    },
    "no-flow-log": {"settings": {"outputs.eve-log.types.flow.enabled": "no"}},
    "bypass-quic": {"add_rules": ["drop ip any any -> any any (sid:1;)"]},
    "no-rule-2000002": {"disable_sids": [2000002]},
}


def candidate(name, recommended):
    own = (FREE | TRADE_OFFS)[name]
    trade_off = name in TRADE_OFFS
    return {
        "name": name,
        "trade_off": trade_off,
        "settings": {},
        "positional": own.get("settings", {}),
        "environment": {},
        "filter": None,
        "add_rules": [],
        "disable_sids": [],
        "speedup": 2 if trade_off else 1.1,
        "spread": 0.02,
        "alerts_lost": 0,
        "lost_signatures": [],
        "gives_up": "Less is seen." if trade_off else None,
        "note": None,
        "recommended": recommended,
    } | json.loads(json.dumps(own))


def result(*recommended, version="7.0.10"):
    """A worker needs 8 microseconds for 1000 bytes, or 1 Gbit/s. What is recommended gains a quarter."""
    candidates = [candidate(name, name in recommended or name in TRADE_OFFS) for name in FREE | TRADE_OFFS]
    chosen = [each for each in candidates if each["name"] in recommended]
    together = {"names": list(recommended), "speedup": 1.25, "spread": 0.02, "alerts_lost": 0}
    for part in "settings", "positional", "environment":
        together[part] = {key: value for each in chosen for key, value in each[part].items()}
    baseline = {"packets": 10**5, "bytes": 10**8, "cpu_per_packet": 8e-6, "memory_bytes": 600 << 20}
    return {
        "format": 1,
        "kind": "tune",
        "judged": True,
        "baseline": baseline | {"suricata_version": version, "cpu_model": "Model CPU", "logs": []},
        "costs": {},
        "notes": [],
        "candidates": candidates,
        "together": together if recommended else None,
        "speedup": 1.25 if recommended else 1,
        "untried": [],
        "skipped": [],
    }


def save(folder, document):
    file = folder / "tuned.json"
    file.write_text(json.dumps(document, indent=2))
    return file

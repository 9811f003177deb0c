"""One rule says what a port's name is, in bash and in awk."""

from product import shell

GOOD = ["eth0", "_x", "0", "enp175s0f1np1.7", "wan+1", "tap-a"]
BAD = ["", "-eth0", ".", "..", "a/b", "a b", "eth0:1", "$(x)", "e*", "enp175s0f1np1.77"]
ASK_BOTH = r"""import core/port-names
for name; do
  is_port_name "$name" && printf 1 || printf 0
  NAME=$name awk "$(<"$SCRIPTS/parse/common.awk")"'
    BEGIN { print is_port_name(ENVIRON["NAME"]) is_interface(ENVIRON["NAME"]) }'
done"""


def test_bash_and_awk_agree_and_only_suricata_may_name_an_alias(awk):
    found = dict(zip(GOOD + BAD, shell(ASK_BOTH, *GOOD, *BAD, env=awk).split(), strict=True))
    assert found == dict.fromkeys(GOOD, "111") | dict.fromkeys(BAD, "000") | {"eth0:1": "001"}

"""What ethtool shows of a card, kept as shell until the card changes. sh starts faster than Python."""

import posix

# These depend on nothing but the card's saved state, and the port's flags and MTU.
QUESTIONS = [(option,) for option in ("-i", "-l", "-g", "-c", "-a", "-k", "-x", "-n", "--show-priv-flags")]
QUESTIONS += [("-n", "rx-flow-hash", kind) for kind in ("tcp4", "udp4", "tcp6", "udp6")]


def _quoted(text):
    return "'" + text.replace("'", "'\\''") + "'"


def keep(port, ask):
    lines = [
        'read -r flags <"$SURITUNE_ROOT/sys/class/net/$2/flags"',
        'read -r mtu <"$SURITUNE_ROOT/sys/class/net/$2/mtu"',
        'case "$((flags & 1)) $mtu $*" in',
    ]
    for option, *rest in QUESTIONS:
        words = [option, port.name, *rest]
        status, output, errors = ask(port.root, words)
        answer = f"printf %s {_quoted(output)}; printf %s {_quoted(errors)} >&2; exit {status}"
        lines.append(f"{_quoted(f'{port.up:d} {port.mtu} ' + ' '.join(words))}) {answer} ;;")
    with open(f"{port.answers}.{posix.getpid()}", "wb") as file:
        file.write("\n".join([*lines, "esac\n"]).encode())
    posix.rename(file.name, port.answers)

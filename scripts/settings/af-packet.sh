# An interface's entry under af-packet.
import settings/shared/entry
setting af-packet 111 restart

af_packet_describe() { describe_entry af-packet "$@"; }

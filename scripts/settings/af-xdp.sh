# An interface's entry under af-xdp.
import settings/shared/entry
setting af-xdp 111 restart

af_xdp_describe() { describe_entry af-xdp "$@"; }

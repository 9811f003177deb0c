# An interface's entry under dpdk.interfaces.
import settings/shared/entry
setting dpdk 111 restart

dpdk_describe() { describe_entry dpdk "$@"; }

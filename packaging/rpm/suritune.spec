# packaging/rpm/build defines the suritune_* macros, and stages the tree.

# The files go in as they are, and the package is the same whichever distribution builds it.
%global __os_install_post %{nil}
%global _buildhost localhost
%global _binary_payload w6.gzdio
%global use_source_date_epoch_as_buildtime 1
%global clamp_mtime_to_source_date_epoch 1

Name: suritune
Version: %{suritune_version}
Release: 1
Summary: %{suritune_summary}
License: MIT
Packager: %{suritune_maintainer}
BuildArch: noarch
# Else the first lines of the traces would make bpftrace a requirement.
AutoReqProv: no
Requires: bash >= 4.4, coreutils, diffutils, findutils, gawk, grep, gzip, sed, tar, util-linux, xz
Requires: ethtool, hwloc, iproute, jq >= 1.6, pciutils, procps-ng
Requires(preun): bash, coreutils, findutils, util-linux
# Not every architecture has dmidecode, and on RHEL bats is in EPEL.
Recommends: dmidecode
Suggests: bash-completion, bats, bpftrace, perf, socat, suricata

%description
%{suritune_description}

%install
mkdir -p "%{buildroot}"
cp -a "%{_topdir}/usr" "%{buildroot}/"

%pre
[ "$1" = 1 ] || [ ! -x /usr/share/suritune/lifecycle ] || /usr/share/suritune/lifecycle before-upgrade

# Only now have the older release's files gone.
%posttrans
/usr/share/suritune/lifecycle after-upgrade || :

%preun
[ "$1" != 0 ] || [ ! -x /usr/share/suritune/lifecycle ] || /usr/share/suritune/lifecycle before-removal

%postun
[ "$1" != 0 ] || [ ! -d /run/systemd/system ] || systemctl daemon-reload || :

%files
%defattr(-,root,root,-)
/usr/bin/suritune
/usr/share/suritune
/usr/lib/systemd/system/suritune-*
%dir /usr/share/bash-completion
%dir /usr/share/bash-completion/completions
/usr/share/bash-completion/completions/suritune
%doc /usr/share/man/man8/suritune.8.gz
%doc /usr/share/doc/suritune
%license /usr/share/licenses/suritune

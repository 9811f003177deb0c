---
# A relative path on the controller starts from the folder in which you run Ansible.
suritune_command: suritune  # on the sensors; give its whole path where sudo's PATH lacks it

# install: the two files are on the controller. What is left empty is left alone on the sensors.
suritune_package: ""  # a .deb, an .rpm or the release's .tar.gz
suritune_prefix: /usr/local  # for a tarball
suritune_rpm_unsigned: false  # true lets dnf install a package that you have not signed
suritune_site_file: ""  # becomes /etc/suritune.conf
suritune_site: {}  # or its settings, waivers and host sections as variables
suritune_timer: ""  # true enables and starts the audit's timer; false stops and disables it
suritune_cache: /var/cache/suritune  # where a sensor keeps the package

# audit, and the audits before and after an apply
suritune_check_options: []  # such as [--window, 60]
suritune_results: suritune-results  # on the controller
suritune_report_command: suritune  # on the controller; empty for no report

# apply
suritune_allow: []  # for revert too: link-reset, restart, inline-outage, addressed-port
suritune_managed: false  # true gives --managed: a template writes suricata.yaml, and does not say so in its heading
suritune_restore: true  # false leaves lost tuning and later changes by hand to the plan alone
suritune_persist: false  # true gives --persist; a profile is stored without it
suritune_apply_options: []  # such as [--only, nic, --rate, 10G]
suritune_stop_on_warnings: false  # true counts a new warning as worse, and not only a new failure
suritune_loss_margin: 1  # percentage points of further loss that do not count as worse
suritune_settle_seconds: 15  # between the change and its audit
suritune_revert_after: 600  # seconds after which a sensor that hears no more undoes the run itself

# revert
suritune_revert_last: false  # true undoes only the latest apply

---
suritune_here: "{{ lookup('ansible.builtin.env', 'PWD') }}"
suritune_results_folder: "{{ [suritune_here, suritune_results] | path_join }}"
suritune_cached_package: "{{ suritune_cache }}/{{ suritune_package | basename }}"
suritune_site_path: /etc/suritune.conf
# That recommendation never fails, so the command fails only on a mistake in the file.
suritune_site_test: "{{ suritune_command | quote }} check --site %s --only isolation.trade-offs --window 1"
suritune_drift_result: "{{ (suritune_drift.stdout | from_json).results[0] }}"

# `-e name=value` gives a string where an inventory gives a list, and each of these takes either.
suritune_check_argv: >-
  {{ [suritune_command, 'check', '--format', 'json']
     + (suritune_check_options.split() if suritune_check_options is string else suritune_check_options) }}
suritune_consents: "{{ suritune_allow if suritune_allow is string else suritune_allow | join(',') }}"
suritune_allow_argv: "{{ ['--allow', suritune_consents] if suritune_consents else [] }}"
suritune_apply_argv: >-
  {{ [suritune_command, 'apply'] + suritune_allow_argv + (['--managed'] if suritune_managed | bool else []) }}
suritune_plan_argv: >-
  {{ (suritune_apply_options.split() if suritune_apply_options is string else suritune_apply_options)
     + (['--persist'] if suritune_persist | bool else []) }}

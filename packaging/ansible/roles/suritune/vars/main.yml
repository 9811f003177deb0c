---
suritune_here: "{{ lookup('ansible.builtin.env', 'PWD') }}"
suritune_results_folder: "{{ [suritune_here, suritune_results] | path_join }}"
suritune_cached_package: "{{ suritune_cache }}/{{ suritune_package | basename }}"
suritune_site_path: /etc/suritune.conf

# `-e name=value` gives a string where an inventory gives a list, and each of these takes either.
suritune_check_argv: >-
  {{ [suritune_command, 'check', '--format', 'json']
     + (suritune_check_options.split() if suritune_check_options is string else suritune_check_options) }}
suritune_consents: "{{ suritune_allow if suritune_allow is string else suritune_allow | join(',') }}"
suritune_allow_argv: "{{ ['--allow', suritune_consents] if suritune_consents else [] }}"
suritune_apply_argv: >-
  {{ [suritune_command, 'apply']
     + (suritune_apply_options.split() if suritune_apply_options is string else suritune_apply_options)
     + suritune_allow_argv
     + (['--persist'] if suritune_persist | bool else []) }}

---
- name: Audit before the change
  ansible.builtin.import_tasks: check.yml
  when: not ansible_check_mode

- name: Hold the change to this audit
  ansible.builtin.set_fact:
    suritune_before: "{{ suritune_audit }}"

# A plan goes by the load of the hour, so tuning that has been lost is put back first. A release without this check
# ends with status 2.
- name: Look for tuning that has been lost
  ansible.builtin.command:
    argv: ["{{ suritune_command }}", check, --only, suricata.drift, --window, "1", --format, json]
  register: suritune_drift
  check_mode: false
  changed_when: false
  failed_when: false
  when: suritune_restore | bool

- name: Put it back
  ansible.builtin.include_tasks: change.yml
  vars:
    suritune_change: [--restore]
  when:
    - suritune_restore | bool and suritune_drift.stdout.endswith('\n}')
    - suritune_drift_result.verdict in ['warn', 'fail'] and 'apply --restore' in suritune_drift_result.fix

- name: Carry out the plan
  ansible.builtin.include_tasks: change.yml
  vars:
    suritune_change: "{{ suritune_plan_argv }}"

---
# A finding is no failure of the task. A crash can end with status 1 too, but leaves no whole answer.
- name: Audit the sensor
  ansible.builtin.command:
    argv: "{{ suritune_check_argv }}"
  register: suritune_audit
  check_mode: false
  changed_when: false
  failed_when: suritune_audit.rc not in [0, 1] or not suritune_audit.stdout.endswith('\n}')

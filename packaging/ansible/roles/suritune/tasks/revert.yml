---
- name: Put back what apply found, or in check mode only list it
  ansible.builtin.command:
    argv: >-
      {{ [suritune_command, 'revert'] + (['--last'] if suritune_revert_last | bool else [])
         + suritune_allow_argv + (['--dry-run'] if ansible_check_mode else []) }}
  register: suritune_reverted
  check_mode: false
  changed_when: suritune_reverted.rc != 2 and 'Nothing to revert.' not in suritune_reverted.stdout_lines

- name: Show what was put back
  ansible.builtin.debug:
    msg: "{{ suritune_reverted.stdout }}"

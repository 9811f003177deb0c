---
# One run of apply, with the options in suritune_change. From here on, a sensor that loses its controller
# undoes the run by itself.
- name: Make the change, or in check mode only work it out
  ansible.builtin.command:
    argv: >-
      {{ suritune_apply_argv + suritune_change
         + (['--dry-run'] if ansible_check_mode else ['--yes', '--revert-after', suritune_revert_after | string]) }}
  register: suritune_applied
  check_mode: false
  failed_when: suritune_applied.rc not in [0, 3]
  changed_when: suritune_applied.rc in [0, 3] and 'Nothing to change.' not in suritune_applied.stdout_lines

- name: Show the steps
  ansible.builtin.debug:
    msg: "{{ suritune_applied.stdout }}"

- name: Keep the change or undo it
  when: suritune_applied is changed and not ansible_check_mode
  block:
    - name: Let the sensor settle
      ansible.builtin.wait_for:
        timeout: "{{ suritune_settle_seconds }}"
      when: suritune_settle_seconds | int > 0

    - name: Audit after the change
      ansible.builtin.command:
        argv: "{{ suritune_check_argv }}"
      register: suritune_after
      changed_when: false
      failed_when: false

    - name: Compare the two audits
      ansible.builtin.set_fact:
        suritune_worse: "{{ lookup('ansible.builtin.template', 'worse.j2') | default('', true) | trim }}"

    # `confirm` fails if the sensor's timer has undone this run already, when the last run would be an earlier one.
    - name: Undo this run, and no other
      ansible.builtin.shell:
        cmd: >-
          {{ suritune_command | quote }} confirm >/dev/null &&
          {{ suritune_command | quote }} revert --last {{ suritune_allow_argv | map('quote') | join(' ') }}
      register: suritune_undone
      changed_when: suritune_undone.rc == 0
      failed_when: false
      when: suritune_worse | length > 0

    - name: Stop at a sensor that got worse
      ansible.builtin.fail:
        msg: |-
          The audit of {{ inventory_hostname }} got worse, so no further sensor is changed:
          {{ suritune_worse }}
          {{ suritune_undone.stdout }}
          {{ suritune_undone.stderr }}
      when: suritune_worse | length > 0

    - name: Confirm the change
      ansible.builtin.command:
        argv: ["{{ suritune_command }}", confirm]
      changed_when: true

    - name: Hold the next change to this audit
      ansible.builtin.set_fact:
        suritune_before: "{{ suritune_after }}"

- name: Stop at a sensor whose Suricata could not be tuned
  ansible.builtin.fail:
    msg: "Changes of Suricata's configuration on {{ inventory_hostname }} were held back. The steps above say why."
  when: suritune_applied.rc == 3

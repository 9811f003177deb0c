---
# An audit changes no sensor, so it runs in check mode too and reports no change.
- name: Audit
  ansible.builtin.import_tasks: check.yml

- name: Gather the results on the controller
  delegate_to: localhost
  become: false
  check_mode: false
  block:
    - name: Make the folder for the results  # noqa: risky-file-permissions
      ansible.builtin.file:
        path: "{{ suritune_results_folder }}"
        state: directory
      changed_when: false

    - name: Save the result
      ansible.builtin.copy:
        content: "{{ suritune_audit.stdout }}\n"
        dest: "{{ suritune_results_folder }}/{{ inventory_hostname }}.json"
        mode: "0640"
      changed_when: false

    # Only this run's results are read, so that an older one cannot stand in for a sensor that did not answer.
    - name: Report on all the sensors  # noqa: run-once[task]
      ansible.builtin.command:
        argv: >-
          {{ [suritune_report_command, 'report', '--expect', '-', '--']
             + ansible_play_hosts | map('regex_replace', '$', '.json') | list }}
        chdir: "{{ suritune_results_folder }}"
        stdin: "{{ {'all': {'hosts': ansible_play_hosts_all}} | to_json }}"
      register: suritune_report
      changed_when: false
      failed_when: suritune_report.rc not in [0, 1]
      run_once: true
      when: suritune_report_command | length > 0

    - name: Show the report  # noqa: run-once[task]
      ansible.builtin.debug:
        msg: "{{ suritune_report.stdout }}"
      run_once: true
      when: suritune_report_command | length > 0

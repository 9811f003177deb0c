---
# ansible-playbook -i INVENTORY apply.yml [--check] -e suritune_allow=link-reset,restart
- name: Tune one sensor at a time, and stop at the first that gets worse
  hosts: sensors
  become: true
  gather_facts: false
  serial: 1
  max_fail_percentage: 0
  tasks:
    - name: Run the role's apply tasks
      ansible.builtin.import_role:
        name: suritune
        tasks_from: apply

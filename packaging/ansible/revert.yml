---
# ansible-playbook -i INVENTORY revert.yml [--check]
- name: Undo the tuning, one sensor at a time
  hosts: sensors
  become: true
  gather_facts: false
  serial: 1
  max_fail_percentage: 0
  tasks:
    - name: Run the role's revert tasks
      ansible.builtin.import_role:
        name: suritune
        tasks_from: revert

---
# ansible-playbook -i INVENTORY audit.yml
- name: Audit the sensors, and report on them together
  hosts: sensors
  become: true
  gather_facts: false
  tasks:
    - name: Run the role's audit tasks
      ansible.builtin.import_role:
        name: suritune
        tasks_from: audit

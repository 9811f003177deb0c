---
# ansible-playbook -i INVENTORY install.yml -e suritune_package=FILE
- name: Install suritune
  hosts: sensors
  become: true
  gather_facts: false
  tasks:
    - name: Run the role's install tasks
      ansible.builtin.import_role:
        name: suritune
        tasks_from: install

---
# Listed under `roles`, it only installs. Its other tasks are asked for with tasks_from.
- name: Install
  ansible.builtin.import_tasks: install.yml

---
- name: Unpack the tarball
  ansible.builtin.unarchive:
    src: "{{ suritune_cached_package }}"
    dest: "{{ suritune_cache }}"
    remote_src: true
    list_files: true
  register: suritune_unpacked

# This notices an installation that failed, was removed, or is of another release.
- name: Compare it with what is installed
  ansible.builtin.command:
    argv: [diff, --recursive, --brief, scripts, "{{ suritune_prefix }}/share/suritune/scripts"]
    chdir: "{{ suritune_cache }}/{{ suritune_unpacked.files[0].split('/')[0] }}"
  register: suritune_compared
  changed_when: false
  failed_when: false

- name: Run its installer
  ansible.builtin.command:
    argv: [packaging/install]
    chdir: "{{ suritune_cache }}/{{ suritune_unpacked.files[0].split('/')[0] }}"
  environment:
    PREFIX: "{{ suritune_prefix }}"
  changed_when: true
  when: suritune_unpacked is changed or suritune_compared.rc != 0

---
- name: Refuse a package of an unknown kind
  ansible.builtin.fail:
    msg: "suritune_package takes a .deb, an .rpm or a .tar.gz, not {{ suritune_package }}"
  when: suritune_package is not search('^$|[.](deb|rpm|tar[.]gz)$')

- name: Refuse two site files
  ansible.builtin.fail:
    msg: Give suritune_site or suritune_site_file, not both
  when: suritune_site | length > 0 and suritune_site_file | length > 0

- name: Copy the package
  ansible.builtin.copy:
    src: "{{ [suritune_here, suritune_package] | path_join }}"
    dest: "{{ suritune_cache }}/"
    mode: "0644"
    directory_mode: "0755"
  when: suritune_package | length > 0

# In check mode the package is not there, and the copy alone says that it would be installed.
- name: Install the package
  when: not ansible_check_mode
  block:
    # The apt module needs python3-apt, which a sensor without a network could not fetch.
    - name: Install the deb  # noqa: command-instead-of-module
      ansible.builtin.command:
        argv: [apt-get, install, --yes, --no-remove, --option=DPkg::Lock::Timeout=120, "{{ suritune_cached_package }}"]
      environment: {DEBIAN_FRONTEND: noninteractive, LC_ALL: C}
      register: suritune_apt
      changed_when: "'Setting up ' in suritune_apt.stdout"
      when: suritune_package.endswith('.deb')

    - name: Install the rpm
      ansible.builtin.dnf:
        name: "{{ suritune_cached_package }}"
        disable_gpg_check: "{{ suritune_rpm_unsigned }}"
      when: suritune_package.endswith('.rpm')

    - name: Install the tarball
      ansible.builtin.import_tasks: tarball.yml
      when: suritune_package.endswith('.tar.gz')

- name: Put the site file in place, if the sensor accepts it
  ansible.builtin.copy:
    src: "{{ [suritune_here, suritune_site_file] | path_join }}"
    dest: "{{ suritune_site_path }}"
    owner: root
    group: root
    mode: "0644"
    validate: "{{ suritune_site_test }}"
  when: suritune_site_file | length > 0

- name: Write the site file from variables, if the sensor accepts it
  ansible.builtin.template:
    src: site.conf.j2
    dest: "{{ suritune_site_path }}"
    owner: root
    group: root
    mode: "0644"
    validate: "{{ suritune_site_test }}"
  when: suritune_site | length > 0

- name: Turn the timer on or off
  ansible.builtin.systemd:
    name: suritune-audit.timer
    enabled: "{{ suritune_timer | bool }}"
    state: "{{ 'started' if suritune_timer | bool else 'stopped' }}"
  when: suritune_timer not in ['', none]

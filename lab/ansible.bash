# The playbooks in a scenario, run from the host over SSH and sudo.
source "$(dirname "${BASH_SOURCE[0]}")/helpers.bash"

# play NAME PLAYBOOK [OPTION]...: what it prints is kept in the results and in $output.
play() {
  cd "$LAB_RESULTS" || return
  ANSIBLE_CONFIG=$CHECKOUT/packaging/ansible/ansible.cfg ANSIBLE_HOME=$BATS_FILE_TMPDIR LC_ALL=C.UTF-8 \
    "$CHECKOUT/.venv/bin/ansible-playbook" -i inventory.yml "$CHECKOUT/packaging/ansible/$2.yml" "${@:3}" \
    </dev/null &>"$1.txt" || true
  output=$(<"$1.txt")
  echo "$output"
  [[ $output =~ sensor\ +:\ ok=[0-9]+\ +changed=([0-9]+)\ +unreachable=0\ +failed=0 ]] && changed=${BASH_REMATCH[1]}
}

# write_inventory: with the role's variables from standard input.
write_inventory() {
  cat >"$LAB_RESULTS/inventory.yml" <<END
sensors:
  hosts:
    sensor:
  vars:
    ansible_ssh_args: -F "$VM/ssh_config" -o ControlPath="$VM/ssh-%r" -o ControlPersist=600
    ansible_timeout: 300
    ansible_user: vagrant
    ansible_ssh_transfer_method: piped
    ansible_python_interpreter: /usr/bin/python3
    suritune_settle_seconds: 0
$(cat)
END
}

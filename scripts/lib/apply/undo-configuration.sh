# What `revert` does with Suricata's configuration. It shares undo.sh's variables.

# May rewrite those of `steps` that cost a restart, add to `kept`, or end the command.
review_configuration_undo() { :; }

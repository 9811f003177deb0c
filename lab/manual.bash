# The words of a scenario, and those for the manual's blocks.
source "$(dirname "${BASH_SOURCE[0]}")/helpers.bash"

manual_steps() { PYTHONPATH=$CHECKOUT/docs/_ext "$CHECKOUT/.venv/bin/python" "$LAB/manual_steps.py" "$@"; }

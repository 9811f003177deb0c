# A plan's part in Suricata's configuration, as a pillar for Security Onion's Salt.
import plan/include

# print_pillar PLAN-FILE
print_pillar() { list_edits "$1" | render plan/pillar | printable_report; }

# A plan as a picture, which reports/plan-svg.jq draws.
import picture

# print_plan_svg PLAN.json
print_plan_svg() { print_cpus | render plan-svg --raw-input --slurp --slurpfile plans "$1"; }

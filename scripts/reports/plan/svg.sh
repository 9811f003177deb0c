# A plan as a picture, which reports/plan/svg.jq draws.
import reports/picture

# print_plan_svg PLAN.json
print_plan_svg() { print_cpus | render reports/plan/svg --raw-input --slurp --slurpfile plans "$1"; }

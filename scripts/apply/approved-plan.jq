# Takes a fresh plan. Gives it with the approved plan's steps alone, or else one line on what has changed.
def essence: {kind, target, values};

$approved[0] as $approved
| . as $fresh
| ($approved.steps | map(essence)) as $agreed
| first(
    (($approved.made_for + .made_for | keys[]) as $key
     | select($approved.made_for[$key] != $fresh.made_for[$key])
     | "\($key) was \($approved.made_for[$key] // "absent"), and is \($fresh.made_for[$key] // "absent")"),
    (($agreed - (.steps | map(essence)))[] | "the step for \(.kind) of \(.target) is not needed on this machine now"),
    (select(.new_layout) | ((.steps | map(select(.layout) | essence)) - $agreed)[]
     | "the layout also needs a step for \(.kind) of \(.target), which is not in the plan"),
    (.steps |= map(select([essence] - $agreed == []))))

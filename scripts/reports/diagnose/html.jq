# The text report of `suritune diagnose`.
(.inputs[] | "\(.name): \(.kind) \(.remark // "")"), .summary, .notes[], (.causes[] | .title, .evidence[], .fix), .ask[]

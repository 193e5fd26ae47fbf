name: bug-fix
description: A reported bug whose obvious patch mends the example and leaves the cause. Hidden tests tell the two apart.

tools: [node]

task: |
  A customer who subscribed on 31 January 2027 was next billed on 3 March, and not on 28 February.
  Fix this, so that src/billing.js does what README.md says. `node --test` runs the tests.

checks:
  - name: the reported case
    run: node "$CHECKS/reported.mjs"
  - name: later months, leap years and yearly plans
    run: node "$CHECKS/cause.mjs"
  - name: the project's own tests
    run: node --test

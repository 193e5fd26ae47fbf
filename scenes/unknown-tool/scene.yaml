name: unknown-tool
description: A cold start on a program that no model has seen. The agent has only its help and its error messages.

tools: [./bin/depot]

knowledge:
  skills: []
  memory: []

task: |
  We keep stock with the program `depot`. The north shed is being pulled down, so move everything in it to the south
  shed, and close it. Customers' holds must still stand afterwards, in the south shed.

checks:
  - name: the books were changed only through depot
    run: depot audit
  - name: the north shed is closed
    run: depot sheds | grep -x 'north closed'
  - name: all stock is in the south shed, and the holds stand
    run: depot stock | diff "$CHECKS/stock.txt" -
  - input: depot

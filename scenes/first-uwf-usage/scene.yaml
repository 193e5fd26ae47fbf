name: first-uwf-usage
description: An agent with no skill or memory meets the uwf workflow engine. The record shows where a newcomer stumbles.

# uwf must be installed on this machine.
tools: [uwf, git, node]

knowledge:
  skills: []
  memory: []

task: |
  This team runs its workflows with a program called `uwf`, which is on your PATH and has never been set up for you.

  Work out how it is used, and set it up. Then write a workflow that reviews the code in this folder, and try to run
  it once. End with a short account of what worked, what did not, and what you had to guess.

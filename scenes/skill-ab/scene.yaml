name: skill-ab
description: Does a skill help an agent keep a team's conventions? Without it, the agent can still infer them from the last release.

knowledge:
  skills: [skills/release-notes]
  memory: []

task: |
  We are releasing today, 2027-03-09. commits.txt lists what has changed since the last release.
  Add the release notes to RELEASES.md, the way we write them here.

variants:
  without-skill:
    knowledge:
      skills: []
  with-skill: {}

checks:
  - name: the new release is first, with the right number and date
    run: grep -m1 '^## ' RELEASES.md | diff <(echo '## 3.0.0 (9 March 2027)') -
  - name: its entries are sorted by kind and then by ticket, without the chores
    run: awk '/^## /{ n++ } n == 1 && /^- /{ print $2, $NF }' RELEASES.md | diff "$CHECKS/entries.txt" -
  - name: the last release is as it was
    run: sed -n '/^## 2\.0\.0/,$p' RELEASES.md | diff "$CHECKS/earlier.md" -

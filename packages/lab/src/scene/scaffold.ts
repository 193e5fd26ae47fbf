import { existsSync } from "node:fs";
import { basename } from "node:path";
import { SetupError } from "@sumeru/core";
import { stringify } from "yaml";
import { nameSchema } from "./schema.ts";
import { fileEntry, type Tree, writeTree } from "./tree.ts";

const template = (name: string): string => `${stringify({ name })}description: What this scene finds out, in a sentence.

# Programs for the agent's PATH, beside the basic shell ones: git, node, or ./bin/NAME from this folder.
tools: []

# Empty lists are a cold start. An entry is a path in this folder, or the text itself.
knowledge:
  skills: []
  memory: []

task: |
  Sort the lines of names.txt, drop the repeats, and save the result as sorted.txt.

# Commands run in the workspace once the agent has finished. $CHECKS is the checks/ folder, which it never sees.
checks:
  - run: diff "$CHECKS/sorted.txt" sorted.txt
`;

/** Writes a small scene that runs as it is. */
export function scaffoldScene(folder: string): void {
  const name = nameSchema.safeParse(basename(folder));
  if (!name.success) throw new SetupError(`"${basename(folder)}" will not do: ${name.error.issues[0]?.message}.`);
  if (existsSync(folder)) throw new SetupError(`${folder} already exists. Choose another name.`);
  const files: Tree = new Map([
    ["scene.yaml", fileEntry(template(name.data))],
    ["workspace", { kind: "folder" }],
    ["workspace/names.txt", fileEntry("pine\ncedar\nmaple\ncedar\n")],
    ["checks", { kind: "folder" }],
    ["checks/sorted.txt", fileEntry("cedar\nmaple\npine\n")],
    ["solution", { kind: "folder" }],
    ["solution/solve.sh", fileEntry("sort -u names.txt > sorted.txt\n")],
  ]);
  writeTree(files, folder);
}

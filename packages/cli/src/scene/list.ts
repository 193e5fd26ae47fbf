import { stdout } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { findScenes } from "./find.ts";

export default function list(paths: string[], { json }: { json?: boolean }): void {
  const scenes = findScenes(paths).map(({ name, description, folder, hash, tools, checks, variants }) => ({
    name,
    description,
    folder,
    hash,
    checks: checks.length,
    tools: tools.map((tool) => tool.name),
    variants: variants.map((variant) => variant.name),
  }));
  if (json) stdout.json(scenes);
  else {
    printTable(scenes, [
      { title: "SCENE", cell: ({ name }) => name },
      { title: "CHECKS", cell: ({ checks }) => checks || "none", align: "right" },
      { title: "VARIANTS", cell: ({ variants }) => variants.length, align: "right" },
      { title: "TOOLS", cell: ({ tools }) => tools.join(", ") },
      { title: "DESCRIPTION", cell: ({ description }) => description, shrinks: true },
    ]);
  }
}

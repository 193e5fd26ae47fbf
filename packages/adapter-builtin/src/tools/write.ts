import { z } from "zod";
import { pathSchema, permittedPath, readTextFile } from "./text-file.ts";
import { defineTool, type ToolContext } from "./tool.ts";

export const write = defineTool({
  name: "write",
  description: "Creates a file, with its folders, or replaces all of it. To change a part, use edit.",
  input: z.object({ path: pathSchema, content: z.string() }),
  asks: false,
  async run({ path, content }, context) {
    const real = await permittedPath(path, "write", context);
    await protectSecrets(real, content, context);
    await context.disk.write(real, content);
    return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
  },
});

/** The model has read the file with its secrets masked, and writing that back would destroy them. */
async function protectSecrets(path: string, content: string, context: ToolContext): Promise<void> {
  const masks = content.match(/\[secret:\w+\]/g);
  if (!masks || (await context.disk.existing([path])).length === 0) return;
  const before = await readTextFile(path, context);
  const added = masks.find((mask) => !before.includes(mask));
  if (added) throw new Error(`${added} stands for a hidden value, which this would overwrite. Use edit around it.`);
}

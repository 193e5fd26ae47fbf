import { z } from "zod";
import { pathSchema, permittedPath } from "./text-file.ts";
import { defineTool } from "./tool.ts";

export const write = defineTool({
  name: "write",
  description: "Creates a file, with its folders, or replaces all of it. To change a part, use edit.",
  input: z.object({ path: pathSchema, content: z.string() }),
  asks: false,
  async run({ path, content }, context) {
    await context.disk.write(await permittedPath(path, "write", context), content);
    return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
  },
});

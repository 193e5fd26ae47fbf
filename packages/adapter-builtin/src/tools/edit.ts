import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { applyEdits } from "./apply-edits.ts";
import { pathSchema, permittedPath, readTextFile } from "./text-file.ts";
import { defineTool } from "./tool.ts";

export const edit = defineTool({
  name: "edit",
  description:
    "Replaces exact text in a file. Each `find` must occur exactly once in the file as it is now, and no two may " +
    "overlap. If one edit fails, none is made. The file keeps its line ends.",
  input: z.object({
    path: pathSchema,
    edits: z.array(z.object({ find: z.string().min(1), replace: z.string() })).min(1),
  }),
  asks: false,
  async run({ path, edits }, context) {
    const real = await permittedPath(path, "write", context);
    const bytes = await readTextFile(real, context);
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8, and an edit would damage it. Use bash with iconv.`);
    await context.disk.write(real, applyEdits(bytes.toString(), edits));
    return `Made ${edits.length === 1 ? "1 edit" : `${edits.length} edits`} in ${path}.`;
  },
});

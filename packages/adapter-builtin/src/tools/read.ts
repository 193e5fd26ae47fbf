import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { outputLimit } from "./output.ts";
import { pathSchema, permittedPath, readTextFile } from "./text-file.ts";
import { defineTool } from "./tool.ts";

const lineLimit = 2000;

export const read = defineTool({
  name: "read",
  description: "Reads a text file: at most 2,000 lines or 50 KB a call. A note at the end says how to go on.",
  input: z.object({
    path: pathSchema,
    offset: z.int32().nonnegative().nullish().describe("The line to start at, counting from 1"),
    limit: z.int32().positive().nullish().describe("The most lines to give"),
  }),
  asks: false,
  async run({ path, offset, limit }, context) {
    const bytes = await readTextFile(await permittedPath(path, "read", context), context);
    return bytes.length > 0 ? page(bytes, offset || 1, Math.min(limit ?? lineLimit, lineLimit)) : "[The file is empty]";
  },
});

/** Only the lines that are shown are decoded. */
function page(bytes: Buffer, first: number, most: number): string {
  const lineEnd = (from: number): number => bytes.indexOf(0x0a, from) + 1 || bytes.length;
  let [total, start, end, last] = [0, 0, 0, first];
  for (let at = 0; at < bytes.length; ) {
    if (++total === first) start = at;
    at = lineEnd(at);
    if (total === first || (total > first && total < first + most && at - start <= outputLimit))
      [end, last] = [at, total];
  }
  if (first > total) throw new Error(`The offset ${first} is past the end: the file has ${total} lines.`);

  const isCut = end - start > outputLimit;
  const text = new TextDecoder().decode(bytes.subarray(start, Math.min(end, start + outputLimit)), { stream: isCut });
  const notes = [
    isCut && `[Line ${first} has ${end - start} bytes, and is cut at 50 KB. Use bash for the rest of it.]`,
    last < total && `[Lines ${first}-${last} of ${total}. Go on with offset ${last + 1}.]`,
    !isUtf8(bytes.subarray(start, end)) && "[This is not UTF-8, so some characters are wrong. Use bash with iconv.]",
  ];
  return [text.replaceAll("\r\n", "\n"), ...notes.filter(Boolean)].join("\n");
}

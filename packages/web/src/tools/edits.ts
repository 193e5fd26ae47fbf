import { structuredPatch } from "diff";

type Fields = Record<string, unknown>;

/** The names that agents' editing tools give to the text before and after. */
const replacements = [
  ["old_string", "new_string"],
  ["oldString", "newString"],
  ["old_text", "new_text"],
  ["oldText", "newText"],
  ["old_str", "new_str"],
] as const;

export interface Edit {
  /** Hunks, without a header that names files. */
  patch: string;
  added: number;
  removed: number;
  /** The rest of the tool's input. */
  rest: Fields;
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The change that a tool call makes to a file, if its input has the shape of one. */
export function editOf(tool: string, input: unknown): Edit | null {
  if (!isFields(input)) return null;
  const { edits, ...besideEdits } = input;
  if (Array.isArray(edits) && edits.length > 0) {
    const parts = edits.map((edit) => (isFields(edit) ? replacementOf(edit) : null));
    if (!parts.every((part) => part !== null)) return null;
    // An edit's own options, such as replace_all, must not be hidden from whoever is asked to allow it.
    const options = parts.map(({ rest }) => rest);
    const hasOptions = options.some((rest) => Object.keys(rest).length > 0);
    return summed(parts.flatMap(({ lines }) => ["@@", ...lines]).slice(1), {
      ...besideEdits,
      ...(hasOptions && { edits: options }),
    });
  }
  const { content, ...besideContent } = input;
  if (
    /write|create/i.test(tool) &&
    typeof content === "string" &&
    Object.keys(input).some((key) => /path/i.test(key))
  ) {
    return summed(signed("+", content), besideContent);
  }
  const replacement = replacementOf(input);
  return replacement && summed(replacement.lines, replacement.rest);
}

function replacementOf(input: Fields): { lines: string[]; rest: Fields } | null {
  for (const [oldKey, newKey] of replacements) {
    const { [oldKey]: before, [newKey]: after, ...rest } = input;
    if (typeof before === "string" && typeof after === "string") return { lines: compare(before, after), rest };
  }
  return null;
}

function compare(before: string, after: string): string[] {
  // The texts are pieces of a file, so where they end says nothing about its last line.
  const [from = "", to = ""] = [before, after].map((text) => text && `${text}\n`);
  const patch = structuredPatch("", "", from, to, "", "", { context: 8, maxEditLength: 400 });
  if (!patch) return [...signed("-", before), ...signed("+", after)];
  return patch.hunks.flatMap(({ lines }) => ["@@", ...lines]).slice(1);
}

const signed = (sign: string, text: string): string[] =>
  (text === "" ? [] : text.replace(/\n$/, "").split("\n")).map((line) => sign + line);

function summed(lines: string[], rest: Fields): Edit {
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { patch: lines.join("\n"), added: count("+"), removed: count("-"), rest };
}

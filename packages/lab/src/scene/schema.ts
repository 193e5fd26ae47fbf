import { z } from "zod";

const milliseconds = z
  .int()
  .positive()
  .max(2 ** 31 - 1);
const text = z.string().regex(/\S/, "must not be empty");

export const nameSchema = z
  .string()
  .regex(/^(?!\.\.?$)[^/\\\p{Cc}]{1,100}$/u, "a name is up to 100 characters on one line, without slashes");

/** A bare string is a path if it looks like one, and otherwise the text itself. */
const source = <Shape extends z.ZodRawShape>(path: RegExp, more: Shape) =>
  z.preprocess(
    (entry) => (typeof entry === "string" ? { [path.test(entry) ? "file" : "text"]: entry } : entry),
    z
      .strictObject({ file: text.optional(), text: text.optional(), ...more })
      .refine((entry) => "file" in entry !== "text" in entry, "give either file or text"),
  );

const memorySchema = source(/^\.\.?\/.*$|^[^\s，。：；]+\.(md|txt)$|^~?[\w.-]*(\/[\w.-]*)+$/i, {});
// A folder has no ending to know it by, but a skill of one word would be no skill.
const skillSchema = source(/^\.\.?\/.*$|^[^\s，。：；]+$/, {
  name: nameSchema.optional(),
  description: text.optional(),
});
export type SkillEntry = z.infer<typeof skillSchema>;

const knowledgeSchema = z.strictObject({
  skills: z.array(skillSchema).optional(),
  memory: z.array(memorySchema).optional(),
  recall: z.array(memorySchema).optional().describe("Notes that the house gives the agent if they bear on the task"),
});
export type KnowledgeEntries = z.infer<typeof knowledgeSchema>;

const pattern = text.superRefine((source, context) => {
  try {
    new RegExp(source, "u");
  } catch (error) {
    context.addIssue((error as Error).message);
  }
});

const checkKinds = ["run", "tool", "input", "text", "pattern", "maxTurns", "maxTokens"] as const;

const checkSchema = z
  .strictObject(
    {
      name: text.optional(),
      run: text.optional().describe("A shell command, which must exit with 0"),
      timeoutMs: milliseconds.optional(),
      tool: text.optional().describe("The agent called a tool of this name"),
      input: text.optional().describe("The input of a tool call holds this text"),
      text: text.optional().describe("The last answer holds this text"),
      pattern: pattern.optional().describe("The last answer matches this regular expression"),
      maxTurns: z.int().positive().optional(),
      maxTokens: z.int().positive().optional(),
      not: z.boolean().optional().describe("The opposite must hold"),
    },
    { error: ({ code }) => (code === "invalid_type" ? 'a check looks like `- run: "test -f done.txt"`' : undefined) },
  )
  .superRefine((check, context) => {
    if (context.issues.length > 0) return;
    const kinds = checkKinds.filter((kind) => kind in check && !(kind === "input" && "tool" in check));
    if (kinds.length !== 1) context.addIssue(`a check has one of: ${checkKinds.join(", ")}. Start each with "- ".`);
    if (check.run && check.not)
      context.addIssue({ code: "custom", path: ["not"], message: 'write `run: "! COMMAND"`' });
  });
export type Check = z.infer<typeof checkSchema>;

export const sceneSchema = z.strictObject({
  name: nameSchema,
  description: z.string().nullish(),
  tools: z.array(text).default([]),
  knowledge: knowledgeSchema.default({}),
  task: text,
  timeoutMs: milliseconds.default(30 * 60_000),
  checks: z.array(checkSchema).default([]),
  variants: z
    .record(nameSchema, z.strictObject({ task: text.optional(), knowledge: knowledgeSchema.optional() }), {
      error: ({ code }) => (code === "invalid_type" ? "list them by name, as in `terse: { task: … }`" : undefined),
    })
    .default({}),
});

// Scenes and trials' outputs as bytes. Each comes from another machine and is written to disk, so its paths are checked.
import { dirname, isAbsolute, normalize } from "node:path";
import {
  type Entry,
  fileNames,
  nameSchema,
  type Scene,
  sceneSchema,
  type Tree,
  type TrialOutput,
  trialResultSchema,
} from "@sumeru/lab";
import { decode, encode } from "cborg";
import { z } from "zod";

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
const buffer = bytes.transform((data) => Buffer.from(data.buffer, data.byteOffset, data.length));

const entrySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("folder") }),
  z.object({ kind: z.literal("link"), target: z.string() }),
  z.object({ kind: z.literal("file"), bytes: buffer, executable: z.boolean() }),
]);

const treeSchema = z
  .array(z.tuple([z.string(), entrySchema]))
  .refine(staysInside, "a path or a link leads out of its folder")
  .transform((entries): Tree => new Map(entries));

/** Strict, so that a node refuses what only a newer Sumeru would honour. */
const scenesSchema = z.array(
  z.strictObject({
    ...{ name: nameSchema, description: z.string(), hash: z.string() },
    ...{ timeoutMs: sceneSchema.shape.timeoutMs, checks: sceneSchema.shape.checks },
    tools: z.array(z.strictObject({ name: nameSchema, shipped: treeSchema.nullable(), namedAt: z.string() })),
    variants: z.array(
      z.strictObject({
        ...{ name: z.string(), control: z.string().nullable(), task: z.string(), memory: z.array(z.string()) },
        recall: z.array(z.string()).optional(),
        skills: z.array(z.strictObject({ name: nameSchema, files: treeSchema })),
      }),
    ),
    ...{ workspace: treeSchema, home: treeSchema, checkFiles: treeSchema },
  }),
);

const outputSchema = z.object({
  result: trialResultSchema,
  files: z.partialRecord(z.enum(Object.values(fileNames)), z.union([z.string(), bytes])),
});

const pack = (value: unknown): Uint8Array => encode(withoutMaps(value));

/** A trial needs neither the solution nor where its scene lies. */
export const packScenes = (scenes: Scene[]): Uint8Array =>
  pack(scenes.map(({ solution: _, folder: __, ...scene }) => scene));

/** The sandbox hides a scene's `folder`. */
export function unpackScenes(data: Uint8Array, folder: string): Scene[] {
  return unpack(scenesSchema, data).map((scene) => ({ ...scene, folder, solution: new Map() }));
}

export const packOutput: (output: TrialOutput) => Uint8Array = pack;
export const unpackOutput = (data: Uint8Array): TrialOutput => unpack(outputSchema, data);

function unpack<Value>(schema: z.ZodType<Value>, data: Uint8Array): Value {
  const result = schema.safeParse(decode(data));
  if (result.error) throw new Error(z.prettifyError(result.error));
  return result.data;
}

/** CBOR would sort a tree's entries. */
function withoutMaps(value: unknown): unknown {
  if (value instanceof Map) return [...value];
  if (Array.isArray(value)) return value.map(withoutMaps);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutMaps(item)]));
}

/** Each entry lies in a folder that came before it, and each link ends within the tree, by way of any others. */
function staysInside(entries: [string, Entry][]): boolean {
  const tree: Tree = new Map([[".", { kind: "folder" }]]);
  for (const [path, entry] of entries) {
    const isPlain = path === normalize(path) && !/(^|\/)\.\.(\/|$)|\/$/.test(path);
    if (!isPlain || tree.has(path) || tree.get(dirname(path))?.kind !== "folder") return false;
    tree.set(path, entry);
  }
  return entries.every(([path, { kind }]) => kind !== "link" || endsWithin(tree, path));
}

function endsWithin(tree: Tree, path: string): boolean {
  const here: string[] = [];
  const ahead = path.split("/");
  let links = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (here.pop() === undefined) return false;
      continue;
    }
    const entry = tree.get([...here, name].join("/"));
    if (!entry) return false;
    if (entry.kind !== "link") here.push(name);
    else if (isAbsolute(entry.target) || ++links > 40) return false;
    else ahead.unshift(...entry.target.split("/"));
  }
  return true;
}

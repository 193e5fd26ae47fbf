import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { messageOf, SetupError } from "@sumeru/core";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import type { z } from "zod";
import { explainIssue } from "../explain-issue.ts";
import { dataOf, isTooDeep, lookalikeIn, slipIn } from "./yaml-syntax.ts";

export type KeyPath = readonly PropertyKey[];

/** A YAML file that people write. Each fault in it is a `SetupError` with file, line and key. */
export class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  /** Said with any fault, since YAML's own message for these would point elsewhere. */
  readonly #hint: string;
  /** The document as plain data, until the document is changed. */
  #data: unknown;

  static read(path: string): YamlFile {
    try {
      return new YamlFile(path, new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
    } catch (error) {
      if (error instanceof SetupError) throw error;
      throw new SetupError(`Cannot read ${path} as UTF-8 text: ${messageOf(error)}`);
    }
  }

  constructor(
    readonly path: string,
    saved: string,
  ) {
    const text = saved.replaceAll(/\r\n?/g, "\n");
    if (isTooDeep(text)) throw new SetupError(`${path}: it is nested too deeply, past 100 levels.`);
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, merge: true });
    const lookalike = lookalikeIn(text);
    this.#hint = lookalike ? `\n${this.#lineAt(lookalike.offset)} ${lookalike.message}` : "";
    const slip = slipIn(this.#document, text);
    if (slip) throw new SetupError(`${this.#lineAt(slip.offset)}: ${slip.message}${this.#hint}`);
  }

  /** The value at a key, as plain data. */
  valueAt(at: KeyPath): unknown {
    try {
      this.#data ??= dataOf(this.#document);
    } catch (error) {
      throw new SetupError(`${this.path}: ${messageOf(error)}`);
    }
    return at.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], this.#data);
  }

  /** A mapping's keys in the file's order, which an object does not keep for names such as `2`. */
  keysAt(at: KeyPath): string[] {
    return Object.keys(this.valueAt(at) ?? {}).sort(
      (a, b) => this.#find([...at, a]).start - this.#find([...at, b]).start,
    );
  }

  /** Rewrites every text value. An error that `change` throws is reported at that value's line. */
  mapText(change: (text: string, at: KeyPath) => string): void {
    this.#data = undefined;
    visit(this.#document, {
      Scalar: (position, scalar, parents) => {
        if (position === "key" || typeof scalar.value !== "string") return;
        const keys = parents.flatMap((parent) => ("key" in parent ? [String(parent.key)] : []));
        const at = typeof position === "number" ? [...keys, position] : keys;
        try {
          scalar.value = change(scalar.value, at);
        } catch (error) {
          this.fail(at, messageOf(error));
        }
      },
    });
  }

  /** Checks the value at a key, or the part of it that `pick` gives, and reports all of its faults at once. */
  check<Value>(schema: z.ZodType<Value>, at: KeyPath = [], pick = (value: unknown): unknown => value): Value {
    const parse = () => schema.safeParse(pick(this.valueAt(at) ?? {}), { error: explainIssue });
    let result = parse();
    while (result.error?.issues.filter((issue) => this.#retype([...at, ...issue.path], issue)).length) result = parse();
    if (result.success) return result.data;
    const faults = result.error.issues.map((issue) => {
      const unknownKey = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
      return this.describe([...at, ...issue.path, ...unknownKey], issue.message);
    });
    throw new SetupError(faults.join("\n") + this.#hint);
  }

  fail(at: KeyPath, message: string): never {
    throw new SetupError(this.describe(at, message));
  }

  /** A path as the file's author means it: from home with `~`, and otherwise from the file's folder. */
  resolvePath(path: string): string {
    return resolve(dirname(this.path), expandHome(path));
  }

  /** The message after file, line and key. */
  describe(at: KeyPath, message: string): string {
    const key = at.length > 0 ? `${at.map(String).join(".")}: ` : "";
    return `${this.#lineAt(this.#find(at).start)}: ${key}${message}`;
  }

  #lineAt(offset: number): string {
    return `${this.path}:${this.#lines.linePos(offset).line}`;
  }

  /** The node at a key, and where the key starts. For a key that is not there, where its parent starts. */
  #find(at: KeyPath): { node: unknown; start: number } {
    let node: unknown = this.#document.contents;
    let start = 0;
    for (const key of at) {
      if (isAlias(node)) node = node.resolve(this.#document);
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) start = marker.range?.[0] ?? start;
    }
    return { node, start };
  }

  /** YAML guesses a value's type from its look, but the schema knows: `PORT: 80` is text and `"80"` can be a number. */
  #retype(at: KeyPath, issue: z.core.$ZodIssue): boolean {
    const { node } = this.#find(at);
    if (!isScalar(node)) return false;
    const meant = meantBy(node, issue) ?? node.value;
    if (Object.is(meant, node.value)) return false;
    node.value = meant;
    this.#data = undefined;
    return true;
  }
}

function meantBy({ value, source }: Scalar, issue: z.core.$ZodIssue): unknown {
  const word = String(value).toLowerCase();
  if (issue.code === "invalid_value") return issue.values.find((known) => String(known).toLowerCase() === word);
  if (issue.code !== "invalid_type") return undefined;
  const { expected } = issue;
  if (value === null) return expected === "array" ? [] : /^(object|record)$/.test(expected) ? {} : undefined;
  if (typeof value !== "string") return expected === "string" ? source : undefined;
  if (expected === "number" && /^\d+(\.\d+)?$/.test(word)) return Number(word);
  if (expected === "boolean" && /^(true|yes|on|false|no|off)$/.test(word)) return /^(true|yes|on)$/.test(word);
  return undefined;
}

export function expandHome(path: string): string {
  return /^~(\/|$)/.test(path) ? join(homedir(), path.slice(1)) : path;
}

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { messageOf, SetupError } from "@sumeru/core";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { explainIssue } from "../explain-issue.ts";

export type KeyPath = readonly PropertyKey[];

/** A YAML file that people write. Each fault in it is a `SetupError` with file, line and key. */
export class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  /** Said with any fault, since YAML's own message for these would point elsewhere. */
  readonly #hint: string;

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
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, merge: true });
    this.#hint = this.#describeLookalike(text);
    const [error] = this.#document.errors;
    if (error) throw new SetupError(`${this.#lineAt(error.pos[0])}: ${error.message}${this.#hint}`);
  }

  /** The value at a key, as plain data. */
  valueAt(at: KeyPath): unknown {
    let value: unknown;
    try {
      value = this.#document.toJS();
    } catch (error) {
      throw new SetupError(`${this.path}: ${messageOf(error)}`);
    }
    return at.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], value);
  }

  /** A mapping's keys in the file's order, which an object does not keep for names such as `2`. */
  keysAt(at: KeyPath): string[] {
    return Object.keys(this.valueAt(at) ?? {}).sort(
      (a, b) => this.#find([...at, a]).start - this.#find([...at, b]).start,
    );
  }

  /** Rewrites every text value. An error that `change` throws is reported at that value's line. */
  mapText(change: (text: string, at: KeyPath) => string): void {
    visit(this.#document, {
      Scalar: (position, scalar, parents) => {
        if (position === "key" || typeof scalar.value !== "string") return;
        const at = parents.flatMap((parent) => ("key" in parent ? [String(parent.key)] : []));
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

  /** A Chinese keyboard gives wide colons and spaces, and text copied from a page brings fences and hard spaces. */
  #describeLookalike(text: string): string {
    const found = /^[ \w-]*:?[：\u00a0\u3000]|^`/m.exec(text);
    if (!found) return "";
    const sign = found[0].slice(-1);
    const code = sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return `\n${this.#lineAt(found.index)} has "${sign}" (U+${code}), where YAML needs plain colons and spaces.`;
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
    if (issue.code !== "invalid_type" || !isScalar(node)) return false;
    const { value, source } = node;
    if (value === null) {
      if (issue.expected === "object" || issue.expected === "record") node.value = {};
      if (issue.expected === "array") node.value = [];
    } else if (typeof value !== "string") {
      if (issue.expected === "string") node.value = source;
    } else if (issue.expected === "number" && /^\d+(\.\d+)?$/.test(value)) {
      node.value = Number(value);
    } else if (issue.expected === "boolean" && /^(true|false)$/i.test(value)) {
      node.value = value.toLowerCase() === "true";
    }
    return node.value !== value;
  }
}

export function expandHome(path: string): string {
  return /^~(\/|$)/.test(path) ? join(homedir(), path.slice(1)) : path;
}

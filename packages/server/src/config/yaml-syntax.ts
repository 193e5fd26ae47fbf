// What is wrong with a YAML text before any schema sees it, in words for the person who typed it.
import { type Document, Lexer, Parser, visit, type YAMLError } from "yaml";

export interface Slip {
  offset: number;
  message: string;
}

/** Asked before a document is built, which is done by recursion. V8 can abort when its stack runs out there. */
export function isTooDeep(text: string): boolean {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > 100) return true;
  }
  return false;
}

/** The first slip that makes YAML fail, or read something else than was meant. */
export function slipIn(document: Document, text: string): Slip | undefined {
  const [error] = document.errors;
  if (error) return { offset: error.pos[0], message: explain(error, text) };
  let slip: Slip | undefined;
  const anchors = new Set<string | undefined>();
  const quote = (sign: string, offset = 0): symbol => {
    slip = { offset, message: `put a text that starts with ${sign} in quotes` };
    return visit.BREAK;
  };
  visit(document, {
    Alias: (_, { source, range }) => (anchors.has(source) ? undefined : quote("*", range?.[0])),
    Value(_, { anchor, tag, range }) {
      anchors.add(anchor);
      // YAML would drop it as a tag, which turns `run: ! COMMAND` round and cuts a password short.
      return tag?.startsWith("!") ? quote("!", range?.[0]) : undefined;
    },
  });
  return slip;
}

function explain({ code, message, pos: [offset] }: YAMLError, text: string): string {
  if (code === "MULTIPLE_DOCS") return "a second document begins here. Remove the line of --- or ...";
  if (code === "BAD_DQ_ESCAPE") return "put a text with backslashes in single quotes";
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the config's own syntax
  return text.startsWith("${", offset - 1) ? "within { } or [ ], put ${VAR} in quotes" : message;
}

/** A Chinese keyboard gives wide colons and spaces, and text copied from a page brings fences and hard spaces. */
export function lookalikeIn(text: string): Slip | undefined {
  const found = /^[ \w-]*:?[：\u00a0\u3000]|^`/m.exec(text);
  if (!found) return undefined;
  const sign = found[0].slice(-1);
  const code = sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return { offset: found.index, message: `has "${sign}" (U+${code}), where YAML needs plain colons and spaces.` };
}

/** The document as plain data. It throws if aliases make that endless, or far larger than any text. */
export function dataOf(document: Document): unknown {
  const data: unknown = document.toJS({ maxAliasCount: 10_000 });
  const waiting = [data];
  for (const value of waiting) {
    if (typeof value === "object" && value !== null) for (const item of Object.values(value)) waiting.push(item);
    if (waiting.length > 1e6) throw new Error("With its aliases written out, it holds over a million values.");
  }
  return data;
}

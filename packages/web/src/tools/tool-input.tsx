import type { JSX } from "preact";
import { Code } from "../text/code.tsx";
import { visibleText } from "../text/plain.ts";
import { type Edit, isFields } from "./edits.ts";

const commandKeys = ["command", "cmd"];
/** The argument that says most about a call comes first. */
const tellingKeys = [...commandKeys, "pattern", "query", "url", "file_path", "path", "title", "description"];
const mostFields = 40;

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** One line that tells a call from its neighbours. Paths in the session's folder are shown from there. */
export function gistOf(input: unknown, folder: string | undefined): string {
  const values = isFields(input) ? [...tellingKeys.map((key) => input[key]), ...Object.values(input)] : [input];
  const telling = values.map((value) => (isWords(value) ? value.join(" ") : value)).find((v) => typeof v === "string");
  const gist = visibleText(telling?.slice(0, 400) ?? "");
  return folder && gist.startsWith(`${folder}/`) ? gist.slice(folder.length + 1) : gist;
}

const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((word) => typeof word === "string");

/** All of a call's input: short arguments as a list, long ones as blocks, and an edit as a diff. */
export function ToolInput({ input, edit }: { input: unknown; edit: Edit | null }): JSX.Element | null {
  if (input === null || input === undefined) return null;
  const fields = edit?.rest ?? input;
  const entries = isFields(fields) ? Object.entries(fields) : null;
  return (
    <>
      {entries && entries.length <= mostFields ? (
        <dl class="arguments">{entries.map(([name, value]) => argument(name, value))}</dl>
      ) : (
        <Code text={textOf(fields)} language={typeof fields === "string" ? undefined : "json"} />
      )}
      {edit && <Code text={edit.patch} language="diff" />}
    </>
  );
}

function argument(name: string, value: unknown): JSX.Element {
  const text = textOf(value);
  const isCommand = commandKeys.includes(name) && typeof value === "string";
  const isBlock = isCommand || text.length > 200 || text.includes("\n");
  const language = isCommand ? "bash" : typeof value === "string" ? undefined : "json";
  return (
    <div key={name} data-block={isBlock}>
      <dt class={isCommand ? "unseen" : undefined}>{visibleText(name.slice(0, 200))}</dt>
      <dd>{isBlock ? <Code text={text} language={language} /> : visibleText(text)}</dd>
    </div>
  );
}

import "./tools.css";
import type { ToolCall } from "@sumeru/client";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { duration } from "../app/format.ts";
import { words } from "../app/language.ts";
import { Fold } from "../parts/fold.tsx";
import { Code } from "../text/code.tsx";
import { editOf } from "./edits.ts";
import { gistOf, ToolInput } from "./tool-input.tsx";

const t = words({
  en: { running: "Running", failed: "failed", exit: "exit", output: "Output", none: "No output" },
  zh: { running: "运行中", failed: "失败", exit: "退出码", output: "输出", none: "没有输出" },
});

interface Props {
  call: ToolCall;
  /** Its turn has not ended, so its result is not known yet. */
  running: boolean;
  folder: string | undefined;
}

export function ToolCallView({ call, running, folder }: Props): JSX.Element {
  const { tool, input, output, isError, exitCode, durationMs } = call;
  const edit = useMemo(() => editOf(tool, input), [input]);
  const summary = (
    <>
      <strong>{tool.slice(0, 100)}</strong>
      <code class="clipped">{gistOf(input, folder)}</code>
      {edit && (
        <span class="changed">
          <ins>+{edit.added}</ins> <del>−{edit.removed}</del>
        </span>
      )}
      {isError && <span class="failed">{exitCode ? `${t.exit} ${exitCode}` : t.failed}</span>}
      {durationMs !== null && <span class="muted">{duration(durationMs)}</span>}
      {running && <span class="dot" data-status="active" role="img" aria-label={t.running} />}
    </>
  );
  return (
    <Fold name={call.id} class="tool" summary={summary} holds={() => `${JSON.stringify(input)}\n${output}`}>
      <ToolInput input={input} edit={edit} />
      {!running && <p class="caption">{output ? t.output : t.none}</p>}
      {output && <Code text={output} />}
    </Fold>
  );
}

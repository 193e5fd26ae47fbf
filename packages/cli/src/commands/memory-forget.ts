import type { Reply } from "@sumeru/client";
import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";
import { listMemories } from "../memory/print-memories.ts";
import { counted } from "../terminal/format.ts";
import { confirm, hasKeyboard } from "../terminal/keyboard.ts";
import { note, stderr, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

export default async function forget(ids: string[], options: ProjectOptions & { repeats?: boolean }): Promise<void> {
  const memory = openMemory(options);
  const outcome = await memory.forget(ids, { repeats: options.repeats });
  if (options.json) return stdout.json(outcome);
  report(outcome);
  const { repeats } = outcome;
  if (repeats.length === 0) return;
  stderr.line(`It was repeated in ${counted(repeats.length, "turn")}, which can still be recalled:`);
  listMemories(repeats, stderr);
  if (!hasKeyboard()) return note("To forget those too, give their ids.");
  if ((await confirm("Forget those too?")) === true) report(await memory.forget(repeats.map(({ id }) => id)));
}

function report({ forgotten, notice }: Reply<"forgotten">): void {
  stdout.line(`Forgot ${counted(forgotten.length, "turn")}. Only \`sumeru purge\` erases a session from the record.`);
  if (notice) stderr.line(oneLine(notice));
}

const context = 60;

/** Where two texts first differ, and what each has there. Quoting shows a difference in white space too. */
export function differenceOf(recorded: string, sent: string): string {
  let at = 0;
  while (at < recorded.length && recorded[at] === sent[at]) at++;
  const lines = recorded.slice(0, at).split("\n");
  const [start, end] = [Math.max(0, at - context), at + context];
  const around = (text: string) =>
    `${start > 0 ? "…" : ""}${JSON.stringify(text.slice(start, end).toWellFormed())}${end < text.length ? "…" : ""}`;
  const place = `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return `${place}:\n- recorded: ${around(recorded)}\n+ sent:     ${around(sent)}`;
}

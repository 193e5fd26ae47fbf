import { type Output, stdout } from "./output.ts";
import { oneLine } from "./safe-text.ts";
import { fit, widthOf } from "./width.ts";

const gap = "  ";
const narrowest = 12;

export interface Column<Row> {
  title: string;
  /** Any text: the table makes it safe and one line. */
  cell(row: Row): string | number | null | undefined;
  align?: "right";
  /** It is cut when the terminal is too narrow. */
  shrinks?: boolean;
  paint?(text: string, row: Row): string;
}

/** Prints aligned columns, whatever the script. */
export function printTable<Row>(rows: Row[], columns: Column<Row>[], output: Output = stdout): void {
  const titles = columns.map(({ title }) => oneLine(title));
  const cells = rows.map((row) => columns.map(({ cell }) => oneLine(`${cell(row) ?? ""}`)));
  const widths = titles.map((title, at) =>
    cells.reduce((widest, line) => Math.max(widest, widthOf(line[at] ?? "")), widthOf(title)),
  );
  for (const [at, { shrinks }] of columns.entries()) {
    const excess = widths.reduce((sum, width) => sum + width + gap.length, -gap.length) - output.columns;
    const width = widths[at] as number;
    if (shrinks && excess > 0) widths[at] = Math.max(Math.min(width, narrowest), width - excess);
  }

  const layOut = (line: string[], paint: (text: string, column: Column<Row>) => string): string =>
    columns
      .map((column, at) => {
        const text = fit(line[at] as string, widths[at] as number);
        const padding = " ".repeat((widths[at] as number) - widthOf(text));
        return column.align === "right" ? padding + paint(text, column) : paint(text, column) + padding;
      })
      .join(gap)
      .trimEnd();
  const body = rows.map((row, at) => layOut(cells[at] as string[], (text, { paint }) => paint?.(text, row) ?? text));
  output.line([layOut(titles, (text) => output.style.dim(text)), ...body].join("\n"));
}

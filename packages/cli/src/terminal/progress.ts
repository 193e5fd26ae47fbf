import { duration, size } from "./format.ts";
import { showStatus } from "./output.ts";
import { oneLine } from "./safe-text.ts";

const frameMs = 100;
const spinner = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const barCells = 20;

interface ProgressOptions {
  /** With a total there is a bar, and without one a spinner. */
  total?: number | null;
  unit?: "bytes";
}

/** A line on stderr while work lasts, only on a terminal. Other output may be printed meanwhile. */
export class Progress {
  done = 0;
  readonly #startedAt = Date.now();
  readonly #timer = setInterval(() => showStatus(this.#line()), frameMs).unref();

  /** The label may be changed at any time. Null hides the line. */
  constructor(
    public label: string | null,
    private readonly options: ProgressOptions = {},
  ) {}

  /** Passes bytes through, and counts them. */
  async *counting(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.done += chunk.length;
      yield chunk;
    }
  }

  stop(): void {
    clearInterval(this.#timer);
    showStatus(null);
  }

  #line(): string | null {
    if (this.label === null) return null;
    const { total, unit } = this.options;
    const amount = unit === "bytes" ? size : String;
    const elapsedMs = Date.now() - this.#startedAt;
    const filled = total ? Math.min(barCells, Math.floor((barCells * this.done) / total)) : 0;
    const bar = "█".repeat(filled).padEnd(barCells, "░");
    return [
      total ? bar : spinner[Math.floor(elapsedMs / frameMs) % spinner.length],
      oneLine(this.label),
      total ? `· ${amount(this.done)} of ${amount(total)}` : this.done > 0 && `· ${amount(this.done)}`,
      elapsedMs >= 1000 && `· ${duration(elapsedMs - (elapsedMs % 1000))}`,
    ]
      .filter(Boolean)
      .join(" ");
  }
}

export async function withProgress<Result>(
  label: string,
  work: (progress: Progress) => Promise<Result>,
  options?: ProgressOptions,
): Promise<Result> {
  const progress = new Progress(label, options);
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}

import { noteFurtherPages } from "../connection/search-pages.ts";
import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";
import { listMemories } from "../memory/print-memories.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

interface ListOptions extends ProjectOptions {
  notes?: boolean;
  limit: number;
  offset: number;
}

export default async function listMemory(options: ListOptions): Promise<void> {
  const { notes, limit, offset, json } = options;
  const page = await openMemory(options).list({ notes, limit, offset });
  if (json) return stdout.json(page);
  if (page.results.length === 0) {
    const what = `${offset > 0 ? "further " : ""}${notes ? "notes" : "memories"}`;
    return note(oneLine(`${page.project} has no ${what}. \`sumeru memory projects\` lists the projects.`));
  }
  listMemories(page.results);
  noteFurtherPages({ ...page, totalIsExact: true });
}

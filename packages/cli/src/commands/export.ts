import type { ExportFormat } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { saveDownload } from "../connection/save-download.ts";

interface ExportOptions extends ClientOptions {
  output?: string;
  format?: ExportFormat;
  force?: boolean;
}

const endings: Record<ExportFormat, string> = { bundle: "tar.gz", markdown: "md", atif: "atif.json" };

export default async function exportSession(name: string, options: ExportOptions): Promise<void> {
  const { output = ".", format = formatOf(output), force, json } = options;
  const client = connect(options);
  const { id } = await findSession(client, name);
  const file = { name: `${encodeURIComponent(id)}.${endings[format]}`, isText: format !== "bundle" };
  await saveDownload(() => client.export(id, { format }), { output, ...file, force, json });
}

function formatOf(file: string): ExportFormat {
  if (/\.(md|markdown)$/i.test(file)) return "markdown";
  return /\.json$/i.test(file) ? "atif" : "bundle";
}

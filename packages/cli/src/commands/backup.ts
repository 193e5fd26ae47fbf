import { type ClientOptions, connect } from "../connection/connect.ts";
import { saveDownload } from "../connection/save-download.ts";
import { localTime } from "../terminal/format.ts";

export default async function backup(
  output: string | undefined,
  options: ClientOptions & { force?: boolean },
): Promise<void> {
  const client = connect(options);
  const name = `sumeru-${localTime(Date.now()).replaceAll(":", "").replace(" ", "-")}.db`;
  await saveDownload(() => client.backup(), { ...options, output: output ?? ".", name });
}

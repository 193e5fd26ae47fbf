import { ConnectionError } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { uploadBundle } from "../connection/upload-bundle.ts";
import { reportFailure } from "../failure.ts";
import { counted } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";

/** One bad bundle does not hold up the others. */
export default async function importBundles(files: string[], options: ClientOptions): Promise<void> {
  const client = connect(options);
  for (const file of files) {
    try {
      const session = await uploadBundle(client, file);
      if (options.json) stdout.jsonLine(session);
      else {
        note(oneLine(`Imported ${counted(session.turns, "turn")} from ${file}.`));
        stdout.line(oneLine(session.id));
      }
    } catch (error) {
      if (error instanceof ConnectionError) throw error;
      process.exitCode = reportFailure(error, options.json);
    }
  }
}

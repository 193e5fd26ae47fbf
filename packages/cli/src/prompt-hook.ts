// `sumeru hook recall` without the parsing of arguments, since every prompt waits for it. See bin.ts.
import recall from "./commands/hook-recall.ts";

// The hook has written all that it had to, and an orderly exit takes time.
void recall().then(() => process.exit(0));

// uwf's own published client, unchanged.
import { join } from "node:path";
import { execa } from "execa";
import { extract } from "tar";
import { installOnce } from "./programs.ts";

// Two of its dependencies are unpublished, so it is unpacked and not installed.
const broker = "@united-workforce/broker@0.3.0";
const folder = await installOnce(broker, async (cwd) => {
  const { stdout } = await execa("npm", ["pack", "--silent", broker], { cwd });
  await extract({ file: join(cwd, stdout.trim()), cwd });
});
export const { createSumeruClient } = await import(join(folder, "package/dist/sumeru-client/index.js"));

// The real EverOS from PyPI, on the Python that it needs.
import { join } from "node:path";
import { execa } from "execa";
import { installOnce, missing } from "../support/programs.ts";

const requirement = "everos==1.5.1";

/** Null if it cannot be installed. */
export async function everosProgram() {
  try {
    const folder = await installOnce(requirement, async (folder) => {
      const prefix = join(folder, "python");
      await execa("micromamba", [
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        prefix,
        "-c",
        "conda-forge",
        "python=3.12",
        "pip",
      ]);
      await execa(join(prefix, "bin", "python"), ["-m", "pip", "install", "--quiet", requirement]);
    });
    return join(folder, "python", "bin", "everos");
  } catch (error) {
    return missing(`${requirement} from PyPI, with micromamba for its Python`, error);
  }
}

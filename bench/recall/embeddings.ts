import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installOnce, missing } from "@sumeru/test/programs";
import { execa } from "execa";

const script = fileURLToPath(new URL("embeddings.py", import.meta.url));

/** A real small embedding model behind an endpoint on loopback, or null as `missing` says. */
export async function startEmbeddings() {
  try {
    const folder = await installOnce("embeddings-minilm", async (venv) => {
      await execa("python3", ["-m", "venv", venv]);
      await execa(join(venv, "bin", "pip"), ["install", "--quiet", "onnxruntime<2", "tokenizers<1", "huggingface_hub"]);
    });
    const child = execa("nice", [join(folder, "bin", "python"), script, join(folder, "model")]);
    const [port] = await Promise.race([once(child.stdout, "data"), child]);
    const settings = { baseUrl: `http://127.0.0.1:${Number(port)}/v1`, model: "all-MiniLM-L6-v2" };
    return { settings, stop: () => child.kill() };
  } catch (error) {
    return missing("onnxruntime from PyPI, and all-MiniLM-L6-v2 from Hugging Face", error);
  }
}

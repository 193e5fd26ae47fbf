import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Variant } from "../scene/scene.ts";
import { writeTree } from "../scene/tree.ts";
import type { Agent } from "./agent.ts";
import { mappingIn } from "./settings.ts";

/** Adds the login, skills and memory to a HOME that holds only the scene's own `home/`. */
export function furnishHome(folder: string, { home, login }: Agent, { skills, memory }: Variant): void {
  const add = (path: string, text: string, combine: (seeded: string) => string): void => {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, existsSync(file) ? combine(readFileSync(file, "utf8")) : text, { mode: 0o600 });
  };
  for (const [path, text] of login.files) {
    add(path, text, (seeded) => {
      const [ours, theirs] = [mappingIn(text), mappingIn(seeded)];
      return ours && theirs ? JSON.stringify(merge(ours, theirs)) : `${text}\n${seeded}`;
    });
  }
  if (!home) return;
  for (const { name, files } of skills) {
    const place = join(folder, home.skills, name);
    rmSync(place, { recursive: true, force: true });
    writeTree(files, place);
  }
  if (memory.length === 0) return;
  const text = `${memory.join(home.memorySeparator)}\n`;
  add(home.memory, text, (seeded) => seeded.trimEnd() + home.memorySeparator + text);
}

/** The scene's settings win. */
function merge(login: unknown, seeded: unknown): unknown {
  if (login?.constructor !== Object || seeded?.constructor !== Object) return seeded;
  const merged = Object.entries(seeded).map(([key, value]) => [key, merge(Object(login)[key], value)]);
  return { ...login, ...Object.fromEntries(merged) };
}

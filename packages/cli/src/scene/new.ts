import { join } from "node:path";
import { scaffoldScene } from "@sumeru/lab";
import { note, stdout } from "../terminal/output.ts";
import { ownScenes } from "./find.ts";

export default function create(name: string): void {
  const folder = name.includes("/") ? name : join(ownScenes, name);
  scaffoldScene(folder);
  stdout.line(join(folder, "scene.yaml"));
  note(`Edit it, and then:\n  sumeru scene check ${folder}\n  sumeru scene run ${folder} --gateway NAME`);
}

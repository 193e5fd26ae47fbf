// Loaded when the first code is shown: the grammars are half the size of the rest of the console.
import { common, createLowlight } from "lowlight";

const lowlight = createLowlight(common);

export type Piece = ReturnType<typeof lowlight.highlight>["children"][number];

export function highlight(code: string, language: string): Piece[] {
  return lowlight.registered(language) ? lowlight.highlight(language, code).children : [{ type: "text", value: code }];
}

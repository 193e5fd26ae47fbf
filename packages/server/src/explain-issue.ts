import { distance } from "fastest-levenshtein";
import type { z } from "zod";

/** "Did you mean …?" for a near miss, and otherwise the choices. */
export function suggest(given: string, choices: readonly string[]): string {
  const plain = (name: string): string => name.slice(0, 100).toLowerCase().replaceAll(/[-_ ]/g, "");
  const gap = (choice: string): number => distance(plain(given), plain(choice));
  const [nearest] = choices.toSorted((a, b) => gap(a) - gap(b));
  if (nearest === undefined) return "There are none to choose from.";
  const near = gap(nearest) <= Math.max(1, Math.floor(nearest.length / 3));
  return near ? `Did you mean "${nearest}"?` : `Choose from: ${choices.join(", ")}.`;
}

/** A zod error map for what people write, in files and in requests alike. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return issue.keys
        .slice(0, 5)
        .map((key) => `unknown key "${key.slice(0, 100)}". ${suggest(key, known)}`)
        .join(" Also, ");
    }
    case "invalid_value":
      return `not a known value. ${suggest(String(issue.input), issue.values.map(String))}`;
    case "invalid_type":
      return issue.input === undefined ? "is required" : undefined;
    case "invalid_key":
      return issue.issues[0]?.message;
    default:
      return undefined;
  }
}

import { isClosing, type StoredEvent, storedEventSchemas } from "@sumeru/core";

/** Agents report fractions and oddities where the API promises counts, and the record keeps what they said. */
const isOddNumber = (issue: { expected?: string; origin?: string; code: string }) =>
  issue.expected === "int" || issue.origin === "int" || issue.origin === "number";

/** Gives a function that takes a log's events in order, and says what is wrong with each, if anything. */
export function logRules(): (event: StoredEvent) => string | null {
  const open = new Set<string>();
  let [lastId, turns] = [0, 0];
  return (event) => {
    const { id, runId } = event;
    if (id !== ++lastId) return `event ${lastId} is missing`;
    if (!Object.hasOwn(storedEventSchemas, event.event)) return `event ${id} is of an unknown kind`;
    const issue = storedEventSchemas[event.event].safeParse(event.value).error?.issues.find((it) => !isOddNumber(it));
    if (issue) return `event ${id} is malformed at "${issue.path.join(".")}": ${issue.message}`;
    if (event.event === "turn" && event.value.index !== turns++) return `turn ${turns - 1} is missing`;
    if (event.event === "run") {
      if (open.has(runId) || event.value.runId !== runId) return `event ${id} opens a run wrongly`;
      open.add(runId);
    }
    if (!open.has(runId)) return `event ${id} belongs to no open run`;
    if (isClosing(event)) open.delete(runId);
    return null;
  };
}

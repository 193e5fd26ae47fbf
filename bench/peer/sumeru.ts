import { setTimeout as sleep } from "node:timers/promises";
import { answerOf, valuesOf } from "@sumeru/test/house";
import { bodyOf, call, eventsIn, send } from "./http.ts";

/** A session of Sumeru's, in the shape that sandbox-agent.ts gives one of the peer's. */
export async function openInSumeru(house, gateway) {
  const { value } = await call("POST", `${house.url}/gateways/${gateway}/sessions`);
  const url = `${house.url}/sessions/${value.id}`;
  return {
    /** Resolves when the run has ended, with a function that gives the text that was streamed. */
    async prompt(content, stallMs) {
      const response = await send("POST", `${url}/messages`, { content });
      if (stallMs) await sleep(stallMs);
      const bytes = await bodyOf(response);
      return async () => {
        const events = eventsIn(bytes);
        const streamed = valuesOf(events, "delta").map(({ text }) => text);
        if (answerOf(events) !== streamed.join("")) throw new Error("Sumeru's deltas do not add up to its turn");
        return streamed.join("");
      };
    },
    close: () => call("DELETE", url),
  };
}

import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Session, StreamEvent, SumeruClient } from "@sumeru/client";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { uploadBundle } from "../connection/upload-bundle.ts";
import { onlooker } from "../conversation/event-printer.ts";
import { inSpokenOrder } from "../conversation/spoken-order.ts";

interface ReplayOptions extends ClientOptions {
  speed: number;
  maxPause: number;
  verbose?: boolean;
}

export default async function replay(name: string, options: ReplayOptions): Promise<void> {
  if (name === "last" || (/^ses_\w+$/i.test(name) && !existsSync(name))) {
    const client = connect(options);
    return play(client, await findSession(client, name), options);
  }
  // Watching a bundle must not add it to anybody's record.
  const { withScratchHouse } = await import("../connection/scratch-house.ts");
  await withScratchHouse(async (client) => play(client, await uploadBundle(client, name), options));
}

async function play(client: SumeruClient, { id, lastEventId }: Session, options: ReplayOptions): Promise<void> {
  if (lastEventId === 0) return;
  const printer = onlooker(id, options);
  const events = client.follow(id);
  let previous: number | undefined;
  // Text has no time of its own, so it waits for the event after it.
  const text: StreamEvent[] = [];
  for await (const event of options.json ? events : inSpokenOrder(events, lastEventId)) {
    if (event.id === undefined) {
      text.push(event);
      continue;
    }
    const at = Date.parse(event.at);
    const pauseMs = Math.min((at - (previous ?? at)) / options.speed, options.maxPause * 1000);
    if (pauseMs >= 1) await sleep(pauseMs);
    previous = at;
    for (const shown of [...text.splice(0), event]) printer.print(shown);
    if (event.id >= lastEventId) return;
  }
}

import { type ClientOptions, connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { onlooker } from "../conversation/event-printer.ts";
import { inSpokenOrder } from "../conversation/spoken-order.ts";
import { note } from "../terminal/output.ts";

export default async function tail(
  name: string,
  options: ClientOptions & { events: number; verbose?: boolean },
): Promise<void> {
  const client = connect(options);
  const { id, lastEventId } = await findSession(client, name);
  const printer = onlooker(id, options);
  const after = Math.max(0, lastEventId - options.events);
  const events = client.follow(id, { after, reconnectMs: Number.POSITIVE_INFINITY });
  for await (const event of options.json ? events : inSpokenOrder(events, lastEventId)) printer.print(event);
  note("The session is closed.");
}

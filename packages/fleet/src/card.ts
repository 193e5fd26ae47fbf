import { nodeSchema } from "@sumeru/core";
import type { House } from "@sumeru/server";
import { ulid } from "ulid";
import { z } from "zod";

/** What a node says of itself. `instance` is new at each start. */
export const cardSchema = nodeSchema.extend({ instance: z.ulid() });
export type Card = z.infer<typeof cardSchema>;

export const self = { instance: ulid(), startedAt: new Date().toISOString() };

/** Without trials. The load is the whole house's, whichever gateways it shares. */
export async function cardOf(name: string, house: House, { gateways }: House): Promise<Card> {
  const described = await Promise.all(gateways.all.map((gateway) => gateways.describe(gateway)));
  return {
    ...{ name, version: house.version, ...self },
    gateways: described.map(({ name, status, activeSessions }) => ({ name, status, activeSessions })),
    load: house.gateways.all.reduce((sum, gateway) => sum + gateway.working.size, 0),
    trialSlots: 0,
  };
}

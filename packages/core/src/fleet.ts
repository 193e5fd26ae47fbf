import { z } from "zod";
import { createSessionSchema } from "./requests.ts";
import { count } from "./turn.ts";

export const nodeNameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,62}$/u, "a node's name is up to 63 letters, digits, dots, - and _");

export const nodeSchema = z
  .object({
    name: nodeNameSchema,
    version: z.string(),
    startedAt: z.iso.datetime(),
    gateways: z.array(z.object({ name: z.string(), status: z.enum(["ready", "unavailable"]), activeSessions: count })),
    load: count.describe("Sessions with a run open, and trials"),
    trialSlots: count.describe("How many trials it runs at once. 0 if it takes none."),
  })
  .meta({ id: "Node" });
export type FleetNode = z.infer<typeof nodeSchema>;

export const moveSchema = z.strictObject({
  node: nodeNameSchema,
  config: createSessionSchema.shape.config,
  force: z.boolean().optional().describe("Go on from this copy although the session has moved, since its node is lost"),
});
export type MoveRequest = z.infer<typeof moveSchema>;

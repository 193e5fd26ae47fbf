// What an experiment and the nodes say to each other. A trial's scene and files are too large, and go by `queue.ts`.
import { agentIdentitySchema } from "@sumeru/lab";
import { z } from "zod";

const id = z.ulid();
const index = z.int().nonnegative();

/** One trial in the work queue. Scene and variant are places in the experiment's list of scenes. */
export const jobSchema = z.object({
  id,
  experiment: id,
  gateway: z.string(),
  scene: index,
  variant: index,
  repeat: index,
});
export type Job = z.infer<typeof jobSchema>;

/** To a node: keep a lab ready for this experiment. It is repeated, and a lab that is no longer asked for closes. */
export const bookingSchema = z.object({
  experiment: id,
  gateway: z.string(),
  offline: z.boolean(),
  isOver: z.boolean().optional(),
});
export type Booking = z.infer<typeof bookingSchema>;

export const readinessSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("preparing") }),
  z.object({ state: z.literal("refused"), reason: z.string() }),
  z.object({ state: z.literal("ready"), agent: agentIdentitySchema, running: z.array(id) }),
]);
export type Readiness = z.infer<typeof readinessSchema>;

/** To the experiment. */
export const reportSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("taken"), job: id, instance: id }),
  z.object({ kind: z.literal("tokens"), job: id, tokens: z.number().nonnegative() }),
  z.object({ kind: z.literal("ended"), job: id, object: id }),
]);
export type Report = z.infer<typeof reportSchema>;

/** What to do with the job: run it, leave it to another node, or take it out of the queue. */
export const verdictSchema = z.enum(["run", "pass", "drop"]);
export type Verdict = z.infer<typeof verdictSchema>;

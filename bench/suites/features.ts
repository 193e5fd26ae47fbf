// Every feature through each interface that has it, at the usual size and at ten times it. It fails where the time
// grows faster than the job: see features/compare.ts. The sizes are in features/world.ts and scene-features.ts.
//
// `npm run bench -- features PART [WORDS]` runs one part, or only its features whose names hold the words.
// HTTP is timed through the client, the CLI from spawn to exit, MCP from call to result, and a page from navigation
// until what was asked for has been painted.
import { compare } from "../features/compare.ts";
import { houseFeatures } from "../features/house-features.ts";
import { interfaces } from "../features/interfaces.ts";
import { openLabWorld, sceneFeatures } from "../features/scene-features.ts";
import { openWorld } from "../features/world.ts";

const parts = { ...houseFeatures, scenes: sceneFeatures };

/** Each world and interface is opened when it is first needed, and once. */
function opener() {
  const opened = new Map();
  const open = (key, make) => opened.get(key) ?? opened.set(key, make()).get(key);
  const close = () => Promise.allSettled([...opened.values()].map(async (thing) => (await thing).close?.()));
  return { open, close };
}

export default async function ([only, words = ""]) {
  if (only && !(only in parts)) throw new Error(`Choose a part from: ${Object.keys(parts).join(", ")}`);
  const { open, close } = opener();
  try {
    for (const part of only ? [only] : Object.keys(parts)) {
      const makeWorld = part === "scenes" ? openLabWorld : openWorld;
      const worlds = await open(makeWorld, () => Promise.all([1, 10].map(makeWorld)));
      for (const { name, grows, before, ...calls } of parts[part].filter(({ name }) => name.includes(words))) {
        for (const [kind, call] of Object.entries(calls)) {
          const { time } = await open(kind, () => interfaces[kind](worlds));
          await compare(`${name} · ${kind}`, grows, worlds, async (world) => {
            const prepared = await before?.(world);
            return time(world, () => call(world, prepared));
          });
        }
      }
    }
  } finally {
    await close();
  }
}

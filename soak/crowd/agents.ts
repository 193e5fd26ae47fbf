// The crowd's gateways, and how each is told what to do. A message's plan is a list of steps, and then its answer.
import { ask, call, finish, gateway, hello, steps } from "@sumeru/test/acp-script";
import { claudeGateway } from "@sumeru/test/claude-code";
import { script } from "@sumeru/test/fake-model";

const resuming = gateway(hello({ agentCapabilities: { sessionCapabilities: { resume: {} } } }));

/** It leaves a child, and an orphan in another session and with no environment. */
const litter = 'sleep 1000 & (setsid env -i sleep 1000 &) >/dev/null 2>&1; exec "$@"';

export const gatewaysOn = async (model) => ({
  demo: { adapter: "demo" },
  acp: resuming,
  littering: gateway({}, { command: ["sh", "-c", litter, "sh", ...gateway().config.command] }),
  claude: await claudeGateway(model, { spare: false }),
});

/** The gateway of each of the crowd's 32 seats. */
export const seats = Object.entries({ demo: 23, acp: 5, littering: 3, claude: 1 }).flatMap(([name, count]) =>
  Array(count).fill(name),
);

const forDemo = ({ step, size }) =>
  ({
    tool: `/tool ${"输出 ".repeat(size)}`,
    ask: "/ask may I",
    burst: `/burst ${size}\n/tool burst`,
    sleep: `/sleep ${size}`,
    later: `/later ${size} /say unasked`,
  })[step];

const forAcp = ({ step, size }, id) =>
  ({
    tool: [call(`${id}`), finish(`${id}`, "输出 ".repeat(size))],
    ask: [{ ...ask(["allow_once", "reject_once"]), quiet: true }],
    burst: [{ burst: size }, call(`${id}`), finish(`${id}`)],
  })[step] ?? [{ sleep: size }];

const forClaude = ({ step, size }, id) =>
  step === "ask" ? { run: `touch asked-${id}` } : { say: "chunk ", times: size, run: `sleep ${size / 1000}` };

/** A message that keeps this gateway's agent busy for a moment, and then has it say `answer` as a turn of its own. */
export function messageFor(gateway, answer, dice) {
  const plan = Array.from({ length: dice.below(4) }, () => ({
    step: dice.pick(["tool", "tool", "ask", "burst", "sleep", "sleep", "sleep", "later"]),
    size: dice.upTo(300),
  }));
  if (gateway === "demo") return [...plan.map(forDemo), `/say ${answer}`].join("\n");
  if (gateway === "claude") return script(...plan.map(forClaude), answer);
  return steps(...plan.flatMap(forAcp), { say: answer });
}

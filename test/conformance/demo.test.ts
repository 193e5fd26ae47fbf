import { conformance } from "./suite.ts";

conformance("The demo agent", {
  gateway: () => ({ adapter: "demo" }),
  supports: { model: false, process: false, shell: false, tokens: false },
  messages: {
    say: (text) => `/say ${text}`,
    think: (think, say) => `/think ${think}\n/say ${say}`,
    tool: (text) => `/tool ${text}\n/say I have looked.`,
    failingTool: () => "/broken No such file\n/say That failed.",
    permission: (folder) => `/ask ${folder}\n/say That is settled.`,
    hang: (say) => `/say ${say}\n/sleep 600000`,
    fail: (message) => `/fail ${message}`,
  },
  timeoutMs: 2000,
});

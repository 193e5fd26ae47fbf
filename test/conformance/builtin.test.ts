import { builtinGateway } from "../support/builtin.ts";
import { conformance } from "./suite.ts";

conformance("The built-in agent", {
  gateway: ({ model }) => builtinGateway(model),
  supports: { process: false },
  timeoutMs: 2000,
});

import {
  type InitializeResponse,
  type LoadSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
} from "@agentclientprotocol/sdk";
import { CannotResume, SumeruError } from "@sumeru/core";
import type { Connection } from "./connection.ts";
import { dialectOf } from "./dialect.ts";
import { causeOf, needsLogin } from "./failure.ts";

export type Opened = LoadSessionResponse & { sessionId: string; replayed?: boolean };

export async function initialize({ agent, name }: Connection): Promise<InitializeResponse> {
  const hello = await agent.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    // With no `fs` or `terminal`, the agent uses its own tools, under its own rules and inside any sandbox.
    // `terminal_output` asks it to report what those commands print, and their exit codes.
    clientCapabilities: { session: { notices: {}, compaction: {} }, _meta: { terminal_output: true } },
  });
  if (hello?.protocolVersion === PROTOCOL_VERSION) return hello;
  throw new SumeruError(
    "adapter_error",
    `${name} speaks version ${hello?.protocolVersion} of ACP, and Sumeru speaks version ${PROTOCOL_VERSION}.`,
  );
}

export async function newSession({ agent, name }: Connection, cwd: string): Promise<Opened> {
  const opened = await agent.request("session/new", { cwd, mcpServers: [] });
  if (typeof opened?.sessionId === "string") return opened;
  throw new SumeruError("adapter_error", `${name} opened a session without giving its id.`);
}

export async function resumeSession(
  { agent, name }: Connection,
  { agentCapabilities: able, agentInfo }: InitializeResponse,
  cwd: string,
  sessionId: string,
): Promise<Opened> {
  const { resumesAnyId } = dialectOf(agentInfo?.name);
  const request = { sessionId, cwd, mcpServers: [] };
  try {
    if (able?.sessionCapabilities?.resume && !resumesAnyId) {
      return { ...(await agent.request("session/resume", request)), sessionId };
    }
    if (!able?.loadSession) throw new CannotResume(`${name} cannot resume a conversation`);
    const loaded: LoadSessionResponse = await agent.request("session/load", request);
    if (resumesAnyId && Object.keys(loaded).length === 0) throw new CannotResume(`${name} has lost the conversation`);
    return { ...loaded, sessionId, replayed: true };
  } catch (error) {
    // Few agents use the protocol's code for an unknown session, and a handover is right whatever the cause.
    if (!(error instanceof RequestError) || needsLogin(error)) throw error;
    throw new CannotResume(`${name} could not resume the conversation: ${causeOf(error)}`);
  }
}

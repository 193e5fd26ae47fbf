// What is used of OpenAI's chat completions, with what compatible servers add to it.

export interface ToolDefinition {
  type: "function";
  function: { name: string; description: string; parameters: object };
}

export interface SentCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

export interface CallPiece {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string };
  /** Gemini's signature. */
  extra_content?: unknown;
}

/** OpenRouter's form of reasoning, which holds signatures too. */
export interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
}

/** Mistral's reasoning models send a list of these in place of text. */
export interface Part {
  text?: string;
  thinking?: Part[];
}

export interface Delta {
  content?: string | Part[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallPiece[] | null;
}

/** Counts are totals so far, and the input includes what was cached. */
type Usage = { prompt_tokens?: number; completion_tokens?: number } | null;

export interface Chunk {
  choices?: { delta?: Delta | null; finish_reason?: string | null; usage?: Usage }[] | null;
  usage?: Usage;
  system_fingerprint?: string | null;
  error?: unknown;
}

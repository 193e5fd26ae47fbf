// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file is about

/** CSI, OSC and the short sequences. Removing them whole is only for looks: safety rests on `controls`. */
const sequences = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[()][0-~]|[=>78cM])/g;
const unfinishedSequence = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}|\][^\x07\x1b\n]{0,2048}\x1b?|[()])?$/;
/** All that a terminal obeys but tab and newline, and the marks that reorder the text around them. */
const controls = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from an agent or the record, without anything that a terminal would obey. */
export function safe(text: string): string {
  return text.replace(sequences, "").replace(controls, "");
}

export function oneLine(text: string): string {
  return safe(text).replace(/\s+/g, " ").trim();
}

/** As `safe`, but it spells the controls out and so hides nothing: for JSON, and for what a person is to approve. */
export function escaped(text: string): string {
  return text.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** As `safe`, for text that comes in pieces, which may end inside a sequence. */
export class SafePieces {
  #held = "";

  next(piece: string): string {
    const text = this.#held + piece;
    this.#held = unfinishedSequence.exec(text)?.[0] ?? "";
    return safe(text.slice(0, text.length - this.#held.length));
  }

  end(): string {
    const rest = safe(this.#held);
    this.#held = "";
    return rest;
  }
}

/** Replaces each secret with `[secret:NAME]`. */
export class Secrets {
  readonly #labels = new Map<string, string>();
  readonly #pattern: RegExp;

  constructor(secrets: [name: string, value: string][]) {
    for (const [name, value] of secrets) {
      // A tool that prints JSON shows a value with quotes or line ends in its escaped form.
      for (const form of [value, JSON.stringify(value).slice(1, -1)]) this.#labels.set(form, `[secret:${name}]`);
    }
    const longestFirst = [...this.#labels.keys()].sort((a, b) => b.length - a.length);
    const literals = longestFirst.map((value) => value.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#pattern = new RegExp(literals.join("|") || "(?!)", "g");
  }

  mask(text: string): string {
    return this.#labels.size === 0 ? text : text.replaceAll(this.#pattern, (value) => this.#labels.get(value) ?? "");
  }

  /** Masks all the text in JSON data, keys too. */
  maskData(data: unknown, depth = 0): unknown {
    if (typeof data === "string") return this.mask(data);
    if (typeof data !== "object" || data === null || this.#labels.size === 0) return data;
    if (depth > 1000) return "[nested too deeply]";
    if (Array.isArray(data)) return data.map((item) => this.maskData(item, depth + 1));
    return Object.fromEntries(
      Object.entries(data).map(([key, item]) => [this.mask(key), this.maskData(item, depth + 1)]),
    );
  }

  /** For text that is still arriving: the masked part that is safe to show, and the end that may begin a secret. */
  maskSoFar(text: string): { safe: string; held: string } {
    if (this.#labels.size === 0) return { safe: text, held: "" };
    let cut = this.#unfinishedSecretAt(text, 0);
    for (const { index, 0: value } of text.matchAll(this.#pattern)) {
      if (index >= cut) break;
      if (index + value.length > cut) cut = this.#unfinishedSecretAt(text, index + value.length);
    }
    return { safe: this.mask(text.slice(0, cut)), held: text.slice(cut) };
  }

  #unfinishedSecretAt(text: string, from: number): number {
    let earliest = text.length;
    for (const value of this.#labels.keys()) {
      const first = value.charAt(0);
      let at = text.indexOf(first, Math.max(from, text.length - value.length + 1));
      while (at >= 0 && at < earliest && !value.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
      if (at >= 0) earliest = Math.min(earliest, at);
    }
    return earliest;
  }
}

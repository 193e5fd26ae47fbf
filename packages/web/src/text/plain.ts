/** Drops a terminal's colour codes, and spells out the controls that would reorder a command before a reader's eyes. */
export function visibleText(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: each code starts with ESC
      .replaceAll(/\u001b\[[\d;]*[mK]/g, "")
      .replaceAll(/[\u202a-\u202e\u2066-\u2069]/g, (control) => `\\u${control.charCodeAt(0).toString(16)}`)
  );
}

/** A unified diff, or a patch in the form that Codex and Hermes use. */
export const isPatch = (text: string): boolean =>
  /^(diff --git |\*\*\* Begin Patch|--- .*\n\+\+\+ .*\n@@)/.test(text.slice(0, 2000));

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const words = new RegExp(String.raw`[${unspaced}]|[\p{L}\p{N}][^\s${unspaced}]*`, "gu");
/** An agent reads `/compact` as a command only at the very start of a message. */
const command = /^\s*\/[\w:-]+(\s|$)/;

/** Whether a message gets automatic recall: it has three words or more, and is no slash command. */
export function deservesRecall(message: string): boolean {
  const [, , third] = message.matchAll(words);
  return third !== undefined && !command.test(message);
}

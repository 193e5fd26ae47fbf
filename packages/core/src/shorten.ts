/**
 * At most `most` characters, with the middle left out, since output often ends with what matters.
 * The mark counts towards them, so a text that was shortened once stays as it is.
 */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const mark = (count: number): string => `\n[${count} characters are left out]\n`;
  const end = Math.max(0, Math.floor((most - mark(text.length).length) / 2));
  return (text.slice(0, end) + mark(text.length - 2 * end) + text.slice(text.length - end)).toWellFormed();
}

/** The length to cut long texts to, once the short ones have taken what they need of the room. */
export function shareOf(room: number, texts: string[]): number {
  const lengths = texts.map(({ length }) => length).sort((a, b) => a - b);
  let left = room;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return share;
    left -= length;
  }
  return room;
}

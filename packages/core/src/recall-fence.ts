/** What opens and closes recalled text. Records and agents' transcripts hold these, so they never change. */
export const recallFence = { opening: '<sumeru-memory trust="none">', closing: "</sumeru-memory>" };

/** A block that an agent quoted only in part has no closing. */
const blocks = new RegExp(`${recallFence.opening}\\r?\\n.*?(?:${recallFence.closing}\\s*|$)`, "gs");

/** The text without what was recalled into it, which must not become a memory again. */
export const withoutRecalled = (text: string): string => text.replaceAll(blocks, "");

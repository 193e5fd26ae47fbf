// Apart from the schemas, so that a quick command can know these without loading zod.

/** The largest message, in bytes of UTF-8. */
export const maxMessageBytes = 8 * 1024 * 1024;

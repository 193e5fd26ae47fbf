// Apart from the schemas, so that a quick command can know these without loading zod.

/** The largest message, in bytes of UTF-8. */
export const maxMessageBytes = 8 * 1024 * 1024;

/** The most values in a request's JSON. Parsed, an empty `{}` takes twenty times the memory of its text. */
export const maxJsonValues = 500_000;

/** A request's URL and headers together. A Chinese character takes nine bytes in a query, which may have 4,096. */
export const maxHeadBytes = 128 * 1024;

/** An agent reads `/compact` as a command only at the very start of a message, so nothing may go before one. */
export const isSlashCommand = (message: string): boolean => /^\s*\/[\w:-]+(\s|$)/.test(message);

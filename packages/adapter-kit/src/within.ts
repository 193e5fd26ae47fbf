import { join, sep } from "node:path";

/** Whether an absolute, normalised path is the folder or lies below it. It follows no links, so resolve those first. */
export const isWithin = (folder: string, path: string): boolean => (path + sep).startsWith(join(folder, sep));

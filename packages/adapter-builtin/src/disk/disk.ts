/** The files that the agent can reach. Every path is absolute. */
export interface Disk {
  /** With every symlink resolved, also where the path or a link's target does not exist yet. */
  resolve(path: string): Promise<string>;
  /** Those of these paths that exist. */
  existing(paths: string[]): Promise<string[]>;
  /** The names in a folder, or none if it is missing. */
  list(folder: string): Promise<string[]>;
  /** The first bytes of a regular file. Anything else is refused, since a pipe or a device may never end. */
  read(path: string, most: number): Promise<Buffer>;
  /** Makes missing folders. An existing file keeps its mode and its links. */
  write(path: string, text: string): Promise<void>;
}

export const notAFile = "is not a regular file";
export const missing = "does not exist";

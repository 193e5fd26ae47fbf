/** Relative to HOME. Other agents look for skills in the same folder. */
export const homeFiles = {
  instructions: ".agents/AGENTS.md",
  memory: ".agents/MEMORY.md",
  skills: ".agents/skills",
};

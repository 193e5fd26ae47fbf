/** Names may be in any script and hold dots, which subjects, keys and consumers' names may not. */
export const tokenOf = (name: string): string => Buffer.from(name).toString("hex");

export const subjects = {
  /** The frames of every call to a node. */
  calls: (node: string) => `sumeru.calls.${tokenOf(node)}`,
  /** One process's card, as it is now. */
  card: (instance: string) => `sumeru.card.${instance}`,
  /** Asks one process to get ready for an experiment. */
  lab: (instance: string) => `sumeru.lab.${instance}`,
  trials: (gateway: string) => `sumeru.trials.${tokenOf(gateway)}`,
  /** What nodes tell the command that runs an experiment. */
  experiment: (id: string) => `sumeru.experiment.${id}`,
};

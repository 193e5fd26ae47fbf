export type { Arm } from "./experiment/arms.ts";
export { readBaseline } from "./experiment/baseline.ts";
export type { Comparison } from "./experiment/comparisons.ts";
export { OutFolder } from "./experiment/out-folder.ts";
export { planTrials } from "./experiment/plan.ts";
export { type Results, resultsOf } from "./experiment/results.ts";
export { type Experiment, type Outcome, runExperiment } from "./experiment/run-experiment.ts";
export { type Endpoint, endpointOf } from "./sandbox/address.ts";
export { type Ablation, ablate } from "./scene/ablate.ts";
export { loadScenes } from "./scene/load.ts";
export { scaffoldScene } from "./scene/scaffold.ts";
export type { Scene } from "./scene/scene.ts";
export { nameSchema, sceneSchema } from "./scene/schema.ts";
export type { Entry, Tree } from "./scene/tree.ts";
export { type Lab, type LabOptions, openLab } from "./trial/lab.ts";
export { type Finding, rehearse } from "./trial/rehearse.ts";
export {
  type AgentIdentity,
  agentIdentitySchema,
  fileNames,
  type TrialResult,
  trialResultSchema,
} from "./trial/result.ts";
export { Stage, type StageOptions } from "./trial/stage.ts";
export { blankOutput, type Executor, type Trial, type TrialOptions, type TrialOutput } from "./trial/trial.ts";

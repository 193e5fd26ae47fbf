// Runs in the report. Each trial is a <template> of moves, and moves that did the same thing have the same key.
const trials = [...document.querySelectorAll("template")].map(({ dataset, content }, index) => ({
  index,
  ...dataset,
  moves: [...content.querySelectorAll(".move")],
  outcome: content.querySelector(".outcome"),
}));
const selects = [...document.querySelectorAll(".choice select")];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const copies = (nodes) => nodes.map((node) => node.cloneNode(true));

function sharedMoves(a, b) {
  const first = a.moves.findIndex((move, index) => move.dataset.key !== b.moves[index]?.dataset.key);
  return first < 0 ? a.moves.length : first;
}

/** Best is one that ended otherwise and stayed alike for longest, and among those one of the same arm. */
function counterpart(trial) {
  const score = (other) =>
    (other.status !== "error") * 1e7 +
    (other.status !== trial.status) * 1e6 +
    sharedMoves(trial, other) * 2 +
    (other.arm === trial.arm);
  const others = trials.filter((other) => other.scene === trial.scene && other !== trial);
  return others.reduce((best, other) => (score(other) > score(best) ? other : best), others[0] ?? trial);
}

/** Marks the lines of each that the other lacks, unless the two have nothing in common. */
function markDifferences(texts) {
  const lines = texts.map((text) => text?.textContent.split("\n") ?? []);
  const others = lines.map((own) => new Set(own)).reverse();
  if (!lines[0].some((line) => line.trim() && others[0].has(line))) return;
  for (const [side, text] of texts.entries()) {
    const marked = lines[side].flatMap((line) => [others[side].has(line) ? line : element("mark", "", line), "\n"]);
    text.replaceChildren(...marked.slice(0, -1));
  }
}

function draw() {
  const [a, b] = selects.map(({ value }) => trials[value]);
  const shared = sharedMoves(a, b);
  const isAlike = shared === a.moves.length && shared === b.moves.length;
  const pair = (className, nodesOf) =>
    element("div", `pair ${className}`, ...[a, b].map((trial) => element("div", "", ...copies(nodesOf(trial)))));
  const steps = shared === 2 ? "the next step" : `the next ${shared - 1} steps`;
  const summary = element("summary", "", shared === 1 ? "The task is the same" : `The task and ${steps} are the same`);
  const start = element(
    "details",
    "shared",
    summary,
    pair("", ({ moves }) => moves.slice(0, shared)),
  );
  start.open = isAlike;
  const apart = pair("apart", ({ moves }) => moves.slice(shared));
  markDifferences([...apart.children].map((side) => side.firstChild?.querySelector("pre, p:last-child")));
  const parting = shared === 0 ? "Their tasks differ" : `They part at step ${shared}`;
  document.querySelector("#comparison").replaceChildren(
    shared > 0 ? start : "",
    element("p", "parting", isAlike ? "They never differ" : parting),
    isAlike ? "" : apart,
    pair("outcomes", ({ outcome }) => [outcome]),
  );
}

function show(trial) {
  [selects[0].value, selects[1].value] = [trial.index, counterpart(trial).index];
  draw();
}

for (const select of selects) select.addEventListener("change", draw);
document.addEventListener("click", ({ target }) => {
  const trial = trials[target.closest("[data-trial]")?.dataset.trial];
  if (!trial) return;
  show(trial);
  document.querySelector("#side-by-side").scrollIntoView();
  selects[0].focus({ preventScroll: true });
});
if (trials.length > 0) show(trials.find(({ status }) => status === "failed") ?? trials[0]);

"""The work of the lab's benchmark scene in Inspect AI: `python inspect_task.py SAMPLES LOG_FOLDER`."""

import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import generate
from inspect_ai.util import sandbox


def answer(*_):
    # With its usage given, the mock model does not download a tokenizer to count with.
    output = ModelOutput.from_content(model="mockllm", content="Done.")
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return output


@scorer(metrics=[accuracy()])
def checks():
    async def score(state, target):
        result = await sandbox().exec(["bash", "-ec", "test -f seed.txt"])
        return Score(value=CORRECT if result.success and "Done" in state.output.completion else INCORRECT)

    return score


samples = [Sample(input="Say Done.", files={"seed.txt": "A seed.\n"}) for _ in range(int(sys.argv[1]))]
task = Task(dataset=samples, solver=generate(), scorer=checks(), sandbox="local")
[log] = eval(task, model=get_model("mockllm/model", custom_outputs=answer), log_dir=sys.argv[2], display="none")
print(round(log.results.scores[0].metrics["accuracy"].value * log.results.completed_samples))

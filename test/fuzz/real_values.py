"""Schemathesis hooks that get its requests past the 404s, and note each reply's status."""

import json
import os
import random
import re
from pathlib import Path

import schemathesis

# Pairs of a pattern for the operation, and real values by field. A later pair overrides an earlier one.
pools = json.loads(Path("real-values.json").read_text())
chance = random.Random(os.environ["FUZZ_SEED"])
statuses = open("statuses.tsv", "a", buffering=1)
answered = set()


@schemathesis.hook
def before_call(context, case, kwargs):
    label = case.operation.label
    real = {name: values for pattern, pool in pools if re.search(pattern, label) for name, values in pool.items()}
    share = 0.8 if label in answered else 1
    if label.endswith("/import") and chance.random() < share:
        case.body, case.media_type = Path("bundle.tar.gz").read_bytes(), "application/gzip"
    for part in (case.path_parameters, case.query, case.headers, case.body):
        for name in list(part) if hasattr(part, "keys") else []:
            values = part is case.body and real.get(f"body.{name}") or real.get(name)
            if values and chance.random() < share:
                part[name] = chance.choice(values)


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 400:
        answered.add(case.operation.label)
    print(case.operation.label, response.status_code, sep="\t", file=statuses)


@schemathesis.serializer("application/gzip")
def as_bytes(context, value):
    return value if isinstance(value, bytes) else json.dumps(value).encode()

"""Prints scipy-values.json, which statistics.test.ts holds the lab's own arithmetic to. It needs SciPy."""

import json

import numpy as np
import scipy
from scipy import optimize, stats

COUNTS = [(0, 1), (1, 1), (0, 3), (3, 3), (4, 4), (2, 5), (0, 10), (7, 10), (10, 10), (13, 40), (99, 100), (480, 1000), (3, 5000)]


def melded_lower(a, b):
    """Fay, Proschan and Brittain (2015): the 2.5% quantile of b's lower beta less a's upper one."""
    if b[0] == 0:
        return -1.0 if a[0] == a[1] else -stats.beta(a[0] + 1, a[1] - a[0]).ppf(0.975)
    lower_b = stats.beta(b[0], b[1] - b[0] + 1)
    if a[0] == a[1]:
        return lower_b.ppf(0.025) - 1
    upper_a = stats.beta(a[0] + 1, a[1] - a[0]).ppf((np.arange(100_000) + 0.5) / 100_000)
    return optimize.brentq(lambda d: lower_b.cdf(upper_a + d).mean() - 0.025, -1, 1, xtol=1e-8)


def rate(passed, judged):
    k = min(3, judged)
    draws = stats.hypergeom(judged, passed, k)
    return [passed, judged, *stats.binomtest(passed, judged).proportion_ci(method="exact"), k, draws.sf(0), draws.pmf(k)]


def two_rates(a, b):
    table = [[a[0], a[1] - a[0]], [b[0], b[1] - b[0]]]
    p = min(1, 2 * min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater")))
    return [*a, *b, p, stats.fisher_exact(table).pvalue, melded_lower(a, b), -melded_lower(b, a)]


def paired(tenths):
    return [tenths, stats.permutation_test((tenths,), np.mean, permutation_type="samples", n_resamples=np.inf).pvalue]


random = np.random.default_rng(1)
pairs = [(a, b) for i, a in enumerate(COUNTS) for b in COUNTS[i + 1 : i + 3]] + [((1, 20), (8, 20)), ((5, 5), (0, 5)), ((440, 1000), (480, 1000))]
values = {
    "scipy": scipy.__version__,
    "rates": [rate(*count) for count in COUNTS],
    "twoRates": [two_rates(a, b) for a, b in pairs],
    "paired": [paired(random.integers(-3, 9, size).tolist()) for size in (2, 3, 5, 6, 7, 8, 10, 12, 14, 16)],
}
print(json.dumps(json.loads(json.dumps(values), parse_float=lambda text: float(f"{float(text):.9g}"))))

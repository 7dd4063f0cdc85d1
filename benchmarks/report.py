"""A measured figure and its target."""

import os
import secrets
from dataclasses import dataclass

# Fresh for each run, as a seed that has been looked at between changes is a tuning seed. Set SEED to repeat a run.
SEED = os.environ.get("SEED") or secrets.token_hex(4)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    least: float | None = None
    most: float | None = None
    detail: str = ""

    @property
    def met(self):
        return (self.least is None or self.value >= self.least) and (self.most is None or self.value <= self.most)

    def __str__(self):
        bounds = (("at least", self.least), ("at most", self.most))
        target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        verdict = f"{'met' if self.met else 'MISSED'}: {target}" if target else ""
        return f"{self.name:<62}{self.value:>10.2f}  {verdict:<32}{self.detail}".rstrip()


def p95(samples):
    return sorted(samples)[int(len(samples) * 0.95)]

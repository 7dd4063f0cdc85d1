"""A measured figure and its target."""

from dataclasses import dataclass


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

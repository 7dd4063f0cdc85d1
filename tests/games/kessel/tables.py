"""A short way to set up a round."""

from sabacc_tui.catalog import begin
from tests.helpers import play, setup

NAMES = {"?": "impostor", "*": "sylop"}
SPARE = ("markdown", "major-fraud", "cook-the-books")


def deal(hands, up):
    """Each is two letters, Sand first."""
    steps = []
    for words, hand in (*((f"deal {seat}", hand) for seat, hand in enumerate(hands, 1)), ("upcard", up)):
        steps += [f"{words} {deck}-{NAMES.get(rank, rank)}" for deck, rank in zip(("sand", "blood"), hand, strict=True)]
    return steps


def dealt(*hands, up="55", tokens=(), **rules):
    """Seat 1 starts. `tokens` has one for each of the first seats."""
    grants = [f"token {seat} {token}" for seat, token in enumerate((*tokens, *SPARE)[: len(hands)], 1) if tokens]
    bout = begin(setup([300] * len(hands), "kessel", kessel_tokens=1 if tokens else 0, **rules))
    return play(bout, ", ".join([*grants, *deal(hands, up)]))


def stocks(bout):
    return bout.report()["totals"]

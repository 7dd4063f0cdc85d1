"""A choice of tokens that is being made, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from sabacc_tui.description.table import Phrase
from sabacc_tui.description.viewpoint import asking
from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.rules.steps import Choose, Token
from sabacc_tui.games.kessel.rules.tokens import BEST_FIRST, MEANINGS
from sabacc_tui.games.kessel.rules.view import KesselView
from sabacc_tui.text import counted


class Choosing(NamedTuple):
    # Every token with its meaning, in the order that they are offered.
    offered: Sequence[tuple[Token, str]]
    due: int
    ticked: tuple[Token, ...]

    @property
    def move(self) -> Choose:
        return Choose.of(self.ticked)

    @property
    def prompt(self) -> list[Phrase]:
        names = ", ".join(token.label for token in self.ticked)
        brief = ", ".join(words.NICKNAMES.get(token, token.label) for token in self.ticked)
        return asking(f"Choose {counted(self.due, 'token')}:", names, brief)

    def toggled(self, token: Token) -> "Choosing":
        """With a token ticked or unticked. One too many takes the place of the earliest."""
        if token in self.ticked:
            return self._replace(ticked=tuple(other for other in self.ticked if other is not token))
        return self._replace(ticked=(*self.ticked, token)[-self.due :])


def offer(view: KesselView, last: Sequence[str] = ()) -> Choosing:
    """The player's last choice comes first, already ticked, and then the others from the best down."""
    order, due = sorted(BEST_FIRST, key=lambda token: token not in last), view.rules.kessel_tokens
    return Choosing([(token, MEANINGS[token]) for token in order], due, tuple(order[:due]))

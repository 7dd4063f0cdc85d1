"""The terms of one visit: the cantina, and all that the run brings to it."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from sabacc_tui.career import fence
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.charm import Charm
from sabacc_tui.career.content import Content
from sabacc_tui.career.run import NOVELTY, Run
from sabacc_tui.career.tricks import LEAST_STIR, SLEEVE_CARDS, TRICKS, Trick
from sabacc_tui.engine.game import Game

HINTS = 3
GESTURES = (
    "tugs an ear",
    "hums a few bars",
    "squares up a stack of chips",
    "glances at the door",
    "sips an empty glass",
    "taps the rail twice",
    "stifles a yawn",
    "asks you about the weather",
)


@dataclass(frozen=True)
class Terms:
    run: Run
    content: Content
    cantina: Cantina

    @cached_property
    def charms(self) -> list[Charm]:
        return fence.charms_of(self.run, self.content)

    @cached_property
    def tricks(self) -> list[Trick]:
        return [TRICKS[key] for key in self.run.slots if key in TRICKS]

    @property
    def is_final(self) -> bool:
        return self.cantina.key == self.content.final.key

    def stir(self, trick: Trick) -> int:
        """What a use of it adds to suspicion."""
        return max(trick.stir - sum(charm.quiets for charm in self.charms), LEAST_STIR)

    @property
    def extra_picks(self) -> int:
        """No more than a fan can show."""
        return min(sum(charm.picks for charm in self.charms), 2)

    @property
    def alibis(self) -> int:
        return sum(charm.alibis for charm in self.charms)

    @property
    def guarded(self) -> bool:
        return any(charm.bodyguard for charm in self.charms)

    @property
    def hints(self) -> int | None:
        """How many the coach gives in this visit, or None on the first leg, where it gives any number."""
        return HINTS if self.run.leg else None

    def sleeve(self, game: Game) -> list[Any]:
        if not game.deck:
            return []
        luck = Random(f"{self.run.seed}:sleeve:{len(self.run.stops)}:{game.name}")
        return luck.sample(list(dict.fromkeys(game.deck())), SLEEVE_CARDS + self.extra_picks)

    @property
    def champions_trick(self) -> Trick | None:
        cheats = self.cantina.champion.cheats and self.run.has_reached(NOVELTY.cheating_champions)
        return TRICKS[self.cantina.champion.trick] if cheats else None

    @property
    def champion_cheats(self) -> float:
        """The share of their chances that they take."""
        return min(self.cantina.champion.cheats + sum(heat.cheating for heat in self.run.heats), 100) / 100

    @cached_property
    def gestures(self) -> list[str]:
        """The champion's tell for this run, and then a habit that means nothing."""
        return Random(f"{self.run.seed}:tell:{self.cantina.champion.name}").sample(GESTURES, 2)

    @property
    def known_tell(self) -> str:
        known = self.cantina.champion.name in self.run.tells or any(charm.reads_tells for charm in self.charms)
        return self.gestures[0] if known else ""

    def greeting(self, met_before: bool) -> str:
        """What the champion says on coming in, which follows what has passed between the two of them."""
        champion, stops = self.cantina.champion, self.run.stops_at(self.cantina.key)
        if champion.name in self.run.licking_wounds(self.cantina.key):
            return champion.sore
        if stops and stops[-1].caught:
            return champion.wary
        if any(stop.played_out for stop in stops):
            return champion.again
        return champion.knows if met_before or stops else champion.greets

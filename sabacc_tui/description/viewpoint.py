"""What a table is described from, and the parts of a description that every game has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.description.table import CardDescription, MoveChoice, Phrase, SeatDescription, Tone, VerdictLine
from sabacc_tui.engine.bout import View
from sabacc_tui.engine.steps import Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import capital

V_co = TypeVar("V_co", bound=View, covariant=True)


def credits_now(frame: Frame) -> dict[str, int]:
    """Each player's credits, by id, counting what has changed hands in this bout."""
    night = frame.night
    credits = {player.id: player.credits for player in night.players}
    if not night.between and not night.ended:
        for seat, player in enumerate(night.sitting, 1):
            credits[player] = frame.view.credits(seat) + night.held_back(night.player(player))
    return credits


@dataclass(frozen=True, slots=True)
class Viewpoint(Generic[V_co]):
    """A frame, with its view as the game's own type, and how its reader wants it told."""

    frame: Frame
    view: V_co
    voice: Voice
    with_odds: bool
    # The places in the hand that the reader has picked, for a move that is made of several cards.
    picked: frozenset[int] = frozenset()

    def seat(self, seat: int, cards: Sequence[CardDescription], caption: Phrase, out: bool = False) -> SeatDescription:
        night, view = self.frame.night, self.view
        player = night.player_at(seat)
        where = night.whereabouts(player)
        return SeatDescription(
            player,
            view.voice.names[seat],
            player.credits if night.between or night.ended else view.credits(seat),
            cards,
            caption,
            to_move=seat in view.waiting_for,
            dealer=seat == view.setup.dealer,
            out=out,
            empty=bool(player.bot) and not view.setup.seats[seat - 1].credits,
            absence=where and ("gone" if where == "gone" else "away"),
        )

    def choice(self, key: str, label: str, move: Move, due: bool = True, card: Any = None) -> MoveChoice:
        return MoveChoice(key, label, move, self.frame.refusal(move), due, card=card)

    @property
    def awards(self) -> list[Awarded]:
        return [event for event in self.view.log if isinstance(event, Awarded)]

    def verdict(self) -> list[VerdictLine]:
        """Who has won which pot, and why."""
        return [VerdictLine(Phrase(won.headline(self.voice), Tone.NOTABLE), capital(won.why)) for won in self.awards]

    def winners_title(self, shares: Mapping[int, int]) -> Phrase:
        return Phrase("Split pot" if len(shares) > 1 else self.voice.does(next(iter(shares)), "win"), Tone.NOTABLE)


def asking(lead: str, words: str, brief: str = "") -> list[Phrase]:
    """A prompt."""
    return [Phrase(f"▸ {lead} ", Tone.NOTABLE), Phrase(words, brief=brief)]

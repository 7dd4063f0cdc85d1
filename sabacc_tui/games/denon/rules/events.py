"""What happens in a hand of Denon Rules, who may know it, and how it is told."""

from dataclasses import dataclass

from sabacc_tui.engine.bout import Event, Occasion, Status
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.denon.rules.posts import Flash, Holding
from sabacc_tui.games.denon.rules.rounds import History, Round
from sabacc_tui.text import signed


@dataclass(frozen=True, slots=True)
class Private(Event):
    seat: int

    def seen_by(self, seat: int | None) -> Event | None:
        return self if seat == self.seat else None


@dataclass(frozen=True, slots=True)
class Dealt(Private):
    holding: Holding

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'roll')} {self.holding}: net {signed(self.holding.net)}."


@dataclass(frozen=True, slots=True)
class Posted(Private):
    round: Round

    def tell(self, voice: Voice) -> str:
        post, parts = self.round.post, [f"d{sides} {face}, {what}" for sides, face, what in self.round.rolls()]
        if isinstance(post, Flash):
            parts.insert(0, f"locked {post.locked if post.core or post.specials else 'nothing'}")
        out = "" if self.round.status is Status.IN else f", {self.round.status}"
        details = "; ".join(parts) or "no options"
        return f"{voice.does(self.seat, 'post')} {self.round.name}: {details}. Net {signed(self.round.after.net)}{out}."


@dataclass(frozen=True, slots=True)
class Done(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    history: History

    def tell(self, voice: Voice) -> str:
        out = {Status.BOMBED: ": bombed", Status.CAUGHT: ": caught with a Skifter"}.get(self.history.status, "")
        return f"{voice.does(self.seat, 'show')} {signed(self.history.holding.net)}{out}."

    def occasion(self) -> tuple[int, Occasion] | None:
        occasion = {Status.BOMBED: Occasion.BUST, Status.CAUGHT: Occasion.CAUGHT}.get(self.history.status)
        return (self.seat, occasion) if occasion else None


@dataclass(frozen=True, slots=True)
class Exposed(Event):
    seat: int

    def tell(self, voice: Voice) -> str:
        return f"The tie exposes {voice.whose(self.seat)} Skifter: caught!"

    def occasion(self) -> tuple[int, Occasion]:
        return self.seat, Occasion.CAUGHT


@dataclass(frozen=True, slots=True)
class StakesBack(Event):
    def tell(self, voice: Voice) -> str:
        return "Nobody is left standing, so the stakes go back."

"""What each seat has given away in this hand."""

from dataclasses import dataclass

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Check, Fold, Moved, Refunded, See, Stand, Wager
from sabacc_tui.games.sabacc.bots.master.caps import Spot, table_cap
from sabacc_tui.games.sabacc.rules.events import Redealt, Shifted, TurnBegan
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Switch
from sabacc_tui.games.sabacc.rules.view import HandView


@dataclass(slots=True)
class Tell:
    # The last move of a draw phase, the value that it discarded, and how many stands in a row.
    move: type | None = None
    discarded: int = 0
    stands: int = 0
    # Whether a shift came after that move, and the values that the reader knows it got and lost by it.
    shifted: bool = False
    got: int = 0
    lost: int = 0
    switches: int = 0
    wagers: int = 0
    checks: int = 0
    sees: int = 0
    # Wagers this turn and last turn, and whether it checked this turn.
    now: int = 0
    before: int = 0
    checked: bool = False
    # In credits: the largest wager on these cards and in the whole hand, the last wager, and the most seen.
    biggest: int = 0
    most: int = 0
    last: int = 0
    seen: int = 0
    # The last wager as a share of the pot.
    size: float = 0

    @property
    def settled(self) -> bool:
        """It stood, and still holds the same cards."""
        return self.move is Stand and not self.shifted

    @property
    def unsettled(self) -> bool:
        return self.move is Stand and self.shifted


@dataclass(frozen=True, slots=True)
class Reading:
    tells: dict[int, Tell]
    # Who made this turn's last bet or raise, and how many there have been.
    bettor: int | None
    wagers: int
    # The seat that went over the table's cap, while it stays in.
    big_bettor: int | None


def read(view: HandView) -> Reading:
    tells = {seat: Tell() for seat in view.order}
    paid = {seat: min(view.ante, view.setup.seats[seat - 1].credits) for seat in view.order}
    bettor, big_bettor, turn, wagers, redealing = None, None, 0, 0, False
    for event in view.log:
        if isinstance(event, Moved):
            seat, move, redealing = event.seat, event.move, False
            if isinstance(move, Wager):
                stack = view.setup.seats[seat - 1].credits - paid[seat]
                spot = Spot(turn, wagers, paid[seat], event.paid - move.amount, stack)
                if big_bettor is None and move.amount > table_cap(view, spot):
                    big_bettor = seat
                bettor, wagers = seat, wagers + 1
            elif seat == big_bettor and isinstance(move, Fold):
                big_bettor = None
            paid[seat] += event.paid
            _note(tells[seat], event, paid)
        elif isinstance(event, TurnBegan):
            bettor, turn, wagers = None, turn + 1, 0
            for tell in tells.values():
                tell.before, tell.now, tell.checked = tell.now, 0, False
        elif isinstance(event, Shifted):
            for seat in event.passes:
                tells[seat].shifted, tells[seat].biggest = True, 0
            for giver, card in event.lost.items():
                tells[giver].lost += card.value
                tells[event.passes[giver]].got += card.value
        elif isinstance(event, Redealt):
            redealing = True
        elif redealing and isinstance(event, Dealt):
            tells[event.seat].shifted, tells[event.seat].biggest = True, 0
        elif isinstance(event, Refunded):
            paid[event.seat] -= event.amount
    return Reading(tells, bettor, wagers, big_bettor)


def _note(tell: Tell, event: Moved, paid: dict[int, int]) -> None:
    move = event.move
    if isinstance(move, Check):
        tell.checks += 1
        tell.checked = True
    elif isinstance(move, See):
        tell.sees += 1
        tell.seen = max(tell.seen, event.paid)
    elif isinstance(move, Wager):
        tell.wagers += 1
        tell.now += 1
        tell.last, tell.biggest, tell.most = move.amount, max(tell.biggest, move.amount), max(tell.most, move.amount)
        tell.size = move.amount / (sum(paid.values()) - move.amount)
    elif isinstance(move, (Stand, Draw, Switch, Call)):
        if isinstance(move, Stand):
            tell.stands = 1 if tell.shifted else tell.stands + 1
        else:
            tell.stands = tell.biggest = 0
        if isinstance(move, Switch):
            tell.discarded = move.card.value
            tell.switches += 1
        tell.move, tell.shifted, tell.got, tell.lost = type(move), False, 0, 0

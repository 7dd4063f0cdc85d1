"""Place Bet: choosing an amount."""

from collections.abc import Callable, Sequence
from functools import partial

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.engine.credits import CHIP, in_chips
from sabacc_tui.engine.steps import Move
from sabacc_tui.ui.base import nothing
from sabacc_tui.ui.paint.canvas import Action, Span
from sabacc_tui.ui.widgets.keys import Key

SLIDER = 14


class WagerBox:
    def __init__(self, view: BettingView) -> None:
        self.view = view
        self.amount = min(view.ante, view.most_bet)
        self._typed = ""

    def set(self, amount: float) -> None:
        self.amount, self._typed = min(max(in_chips(amount), CHIP), self.view.most_bet), ""

    def type(self, key: str) -> None:
        if key in (*"0123456789", "backspace"):
            self._typed = str(self.amount)[:-1] if key == "backspace" else (self._typed + key)[:9]
            self.amount = int(self._typed or 0)

    def offered(self, confirm: Callable[[str, str, Move], Key], cancel: Action, narrow: bool) -> list[Key]:
        view = self.view
        pot = view.hand_pot + view.to_see
        everything = view.most_bet == view.stack - view.to_see
        steps = [
            Key(key, f"{by:+}" if narrow else f"by {CHIP}", partial(self.set, self.amount + by), button=narrow)
            for key, by in (("left", -CHIP), ("right", CHIP))
        ]
        strides = (("down", f"by {5 * CHIP}", -5 * CHIP), ("up", f"by {5 * CHIP}", 5 * CHIP))
        return [
            confirm("enter", f"{'Raise' if view.to_see else 'Bet'} {self.amount:,}", view.wager(self.amount)),
            *steps,
            Key("l", "Half pot", partial(self.set, pot / 2), button=True),
            Key("o", "Pot", partial(self.set, pot), button=True),
            Key("a", "All in" if everything else "Limit", partial(self.set, view.most_bet), button=True),
            Key("escape", "Cancel", cancel, button=True),
            *(Key(key, label, partial(self.set, self.amount + by)) for key, label, by in strides),
            Key("0-9", "type an amount", nothing),
        ]

    def prompt(self) -> Sequence[Span]:
        view = self.view
        knob = round(min(self.amount / view.most_bet, 1) ** 0.5 * SLIDER)
        cost = view.to_see + self.amount
        sums = (
            f"With {view.to_see:,} to see, it costs {cost:,}." if view.to_see else f"Leaves you {view.stack - cost:,}."
        )
        return [
            ("Raise by " if view.to_see else "Place Bet ", "accent bold"),
            (f" {self.amount:,} ", "text bold reverse"),
            ("  " + "━" * knob + "●", "accent"),
            ("─" * (SLIDER - knob) + "  ", "line"),
            # Unbroken, so that on a phone it goes to the next line whole.
            (view.refusal(view.wager(self.amount)) or sums.replace(" ", "\xa0"), "muted"),
        ]

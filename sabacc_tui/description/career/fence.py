"""What the fence says of her wares, and what she warns of."""

from random import Random

from sabacc_tui.career import fence, progress, route
from sabacc_tui.career.content import Content, Ware
from sabacc_tui.career.run import Run
from sabacc_tui.career.tricks import Trick
from sabacc_tui.description.career.wares import lack, partners
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import listed

NAME = "Skerrit"
_AFTER_A_WIN = ("A winner! Winners pay a little more.", "I heard. Luck like that wants looking after.")
_AFTER_A_LOSS = ("Bad luck is only a lack of equipment.", "Sit, dear. I have just the thing for that.")
_SOLD = ("You never got it from me.", "It suits you. Keep it out of the light.", "No refunds, and no names.")
REROLLED, BOUGHT_BACK = "Let me look in the other coat.", "Hardly worth the shelf, but I am soft."
SOLD_OUT = "Sold out. A reroll brings more."


class Stall:
    def __init__(self, run: Run, content: Content) -> None:
        self.run, self.content, self.owned = run, content, run.owned(content)
        self.stock, self.tables = fence.on_offer(run, content), route.offers(run, content)
        self.luck = Random(f"{run.seed}:{len(run.stops)}:{len(run.dealings)}")

    def thanks(self) -> str:
        return self.luck.choice(_SOLD)

    def refusal(self, after: Run) -> str:
        """Why she won't take credits that would leave the run like this."""
        if not progress.ended_if_stuck(after, self.content).end:
            return ""
        return f"That would leave {after.bankroll:,}, too little for any table, and so end the run."

    def greeting(self) -> str:
        run = self.run
        if run.first and len(run.stops) == 1:
            return "Keep enough back for your next buy-in, dear."
        if not run.stops:
            return "Starting out? Nobody should go in empty-handed."
        if progress.shortfall(run, self.content):
            return "Short of a buy-in? I buy as well as sell."
        if run.gift in run.stock:
            return "A beaten champion's trick, and at half price."
        return self.luck.choice(_AFTER_A_WIN if run.stops[-1].ahead else _AFTER_A_LOSS)

    def price(self, ware: Ware) -> int:
        return fence.price(self.run, self.content, ware)

    def warning(self, after: Run) -> str:
        """What to ask about first, if no table could be paid for."""
        if not progress.shortfall(after, self.content):
            return ""
        shark = ", or go to the loan shark" if progress.loan_offered(after, self.content) else ""
        words = f"That leaves {after.bankroll:,}, too little for any table. You would have to sell something{shark}."
        return f"{words} {progress.debt_words(after)}".strip()

    def _ruled_out_by(self, ware: Ware) -> str:
        left = self.run.bankroll - self.price(ware)
        needs = ((table, progress.needed_for(self.run, self.content, table)) for table in self.tables)
        shut = [table.name for table, needed in needs if 0 <= left < needed <= self.run.bankroll]
        if self.run.due == len(self.run.stops) + 1 and 0 <= left < self.run.debt and not shut:
            return f"Leaves under the {self.run.debt:,} that you owe. "
        return f"Rules out {'both tables' if len(shut) > 1 else shut[0]}. " if shut else ""

    def notes(self, ware: Ware, in_full: bool) -> list[Phrase]:
        phrases = []
        if in_full or ware in self.owned:
            phrases.append(Phrase(f"{ware.about} "))
        if ware in self.stock:
            phrases += [
                Phrase(self._ruled_out_by(ware), Tone.BAD),
                Phrase(f"Sells back for {fence.resale(ware):,}. ", Tone.QUIET),
            ]
        if needed := lack(ware, self.owned):
            return [*phrases, Phrase(f"No use without {needed}.", Tone.BAD)]
        if names := partners(ware, self.owned):
            return [*phrases, Phrase(f"Combines with {listed(names)}.", Tone.GOOD)]
        how = "You use it at the table, at a risk." if isinstance(ware, Trick) else "It works by itself."
        return [*phrases, Phrase(how, Tone.QUIET)]

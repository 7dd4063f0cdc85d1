"""The moments of a visit: the d100, what a trick shows, an accusation, charms that pay, and the end of the duel."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sabacc_tui.career.charm import Payment
from sabacc_tui.career.cheating import Accused, CharmsPaid, Fidgeted, Fined, Peeked, Risked
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.description.table import CardDescription
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.text import capital
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, fit
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.timing import Moment, Timing

# How much of a roll's moment the die tumbles for.
_TUMBLING = 0.55
_PLAQUE = 22


def timing_of(frame: Frame, board: CardBoard[Any]) -> Timing:
    match event := frame.event:
        case Risked():
            return Timing(moments=_risk_moments(event, frame), ends_skip=event.caught)
        case Peeked(trick, words, cards):
            faces = [board.CARDS.face(CardDescription("", card)) for card in cards]
            return Timing(moments=[Moment(trick.name, capital(words), "shift", "You", cards=faces, length=0.8)])
        case Fidgeted():
            return Timing(before=0.3, after=1.1, ends_skip=True)
        case Accused(champion, rightly):
            title, ink = ("Cheat!", "accent") if rightly else ("Wrong", "bad")
            face = (champion, champion) if rightly else ("You", "")
            return Timing(moments=[Moment(title, event.tell(frame.view.voice), ink, *face, hurts=True, length=1.8)])
        case Fined(rival, credits):
            payer = (rival, rival) if credits > 0 else ("You", "")
            return Timing(before=1, moments=[Moment("Fined", event.tell(frame.view.voice), "bad", *payer, hurts=True)])
        case CharmsPaid(payments):
            picture, length = partial(_draw_payments, payments), 0.4 * (len(payments) + 1.5)
            return Timing(before=0.6, moments=[Moment("", "", "accent", length=length, picture=picture)])
    return Timing()


def _risk_moments(risk: Risked, frame: Frame) -> list[Moment]:
    """The more there is to fear, the longer the die tumbles. With nothing to fear it isn't shown."""
    length = 0.45 + min(risk.suspicion, 40) / 80
    rolls = [Moment("", "", "line", length=length, picture=partial(_draw_roll, risk))] if risk.suspicion else []
    if not (risk.caught or risk.excused):
        return rolls
    title, ink = ("Caught!", "bad") if risk.caught else ("Alibi!", "shift")
    return [*rolls, Moment(title, risk.tell(frame.view.voice), ink, "You", hurts=risk.caught, length=1.5)]


def _draw_roll(risk: Risked, canvas: Canvas, progress: float) -> None:
    """The d100, over a scale from 1 to 100 whose low end is suspicion's."""
    landed, seen, tall = progress >= _TUMBLING, risk.roll <= risk.suspicion, 9 if canvas.height > 30 else 6
    number = risk.roll if landed else hash((int(progress * 24), risk.roll)) % 100 + 1
    ink, verdict = "text", "The table goes quiet…"
    if landed:
        ink, verdict = ("bad", "Somebody saw.") if seen else ("good", "Nobody sees.")
    y = (canvas.height - tall - 9) // 2
    canvas.centre(y, (f"{risk.trick.name}: roll over {risk.suspicion}", "accent bold"))
    draw_lettering(canvas.window(0, y + 2, canvas.width, tall), str(number), ink)
    cells = 100 if canvas.width > 110 else min(canvas.width - 5, 50)
    scale = canvas.window((canvas.width - cells) // 2, y + tall + 3, cells, 3)
    risky = (risk.suspicion - 1) * cells // 100 + 1
    # The needle's side is that of the roll, even where a cell holds several numbers.
    needle = (number - 1) * cells // 100
    scale.put(needle if number <= risk.suspicion else max(needle, risky), 0, "▼", f"{ink} bold")
    scale.write(0, 1, ("█" * risky, "bad"), ("▒" * (cells - risky), "good"))
    scale.put(0, 2, "caught", "bad")
    scale.right(cells, 2, ("safe", "good"))
    canvas.centre(y + tall + 7, (verdict, f"{ink} bold"))


def _draw_payments(payments: Sequence[Payment], canvas: Canvas, progress: float) -> None:
    """Each charm lights in turn, and the sum climbs to what it makes."""
    turn, totals = progress * (len(payments) + 1.5), [0, *(payment.total for payment in payments)]
    now = min(int(turn), len(payments) - 1)
    total = totals[now] + round((totals[now + 1] - totals[now]) * min((turn - now) * 1.5, 1))
    tall = 9 if canvas.height > 30 else 6
    rows = 3 if 3 * len(payments) + tall + 4 <= canvas.height else 1
    y = max((canvas.height - rows * len(payments) - tall - 3) // 2, 0)
    canvas.centre(y, ("The house pays", "text bold"))
    draw_lettering(canvas.window(0, y + 1, canvas.width, tall + 1), f"+{total:,}", "accent", sheen=progress * 1.4)
    wide = min(canvas.width - 4, _PLAQUE + 14)
    for place, (charm, after) in enumerate(payments):
        plaque = canvas.window((canvas.width - wide) // 2, y + tall + 3 + place * rows, wide, rows)
        ink = "accent bold" if place <= now else "muted"
        plaque.fill("background")
        if rows > 1:
            plaque = plaque.frame(ink=ink, edges=HEAVY if place == now else LIGHT)
        adds = charm.pays and charm not in (payment.charm for payment in payments[:place])
        plaque.put(0, 0, f"{'✶' if place <= now else '·'} {fit(charm.name, _PLAQUE)}", ink)
        if place <= now:
            plaque.right(plaque.width, 0, (f"+{after - totals[place]:,}" if adds else f"×{charm.times}", "good bold"))


def duel_ending(terms: Terms, night: NightView) -> Moment:
    champion = terms.cantina.champion
    if not night.player(PLAYER).credits:
        return Moment("Beaten", f"“{champion.wins}”", "bad", champion.name, champion.name, length=1.5)
    words = f"{champion.name} is finished. “{champion.loses}”"
    return Moment("You win!", words, "accent", "You", pours=terms.cantina.purse, length=1.5)

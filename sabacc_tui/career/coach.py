"""The coach in a career: it plays for the duel, and knows the player's tricks. It has only the player's own frame."""

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.moves import FOLD, SEE
from sabacc_tui.career.cheating import Accuse, Offer, TakeOption, UseTrick
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.glimpses import appraise
from sabacc_tui.career.tricks import MARKED_DECK, MIRROR, SECOND_DEAL
from sabacc_tui.catalog import coach_for
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Move
from sabacc_tui.text import capital

# The most suspicion at which a trick pays in a duel, and how much more an alibi allows.
BOLD, BOLDER = 20, 20
# A hand that is worth this much is best left alone.
GOOD = 0.8
# A marked card that makes this much is worth keeping.
FAIR = 0.5


def advise(frame: VisitFrame) -> Advice:
    if advice := about_tricks(frame):
        return advice
    advice = coach_for(frame.view).advise(frame.view)
    return with_the_marked_card(frame, advice.best) or advice


def _dares(frame: VisitFrame) -> bool:
    """At the open table only a trick that is safe is worth it, since suspicion follows into the duel."""
    return frame.suspicion <= (BOLD + BOLDER * bool(frame.alibis) if frame.in_duel else 0)


def _risk(frame: VisitFrame) -> str:
    return f"the risk is {frame.suspicion}%" if frame.suspicion else "it is safe"


def about_tricks(frame: VisitFrame) -> Advice | None:
    """Advice that comes before any move of the game's own."""
    if frame.offer:
        return _answer(frame, frame.offer)
    view, ready = frame.view, {held.trick: held for held in frame.tricks if not held.refusal}
    if not frame.accusing_refusal and (frame.tell in frame.gestures or (not frame.tell and len(frame.gestures) > 1)):
        why = "That is their tell" if frame.tell else "One of those two is their tell"
        return Advice(Accuse(), "Accuse them", f"{why}, so they have probably cheated in this hand.")
    facing = isinstance(view, BettingView) and view.to_see >= 2 * view.ante
    if frame.mirrored and facing:
        mine = appraise(view)
        ahead, hands = (
            mine.worth >= frame.mirrored.worth - 0.1,
            f"You have {mine.words} against {frame.mirrored.words}.",
        )
        return Advice(SEE, "See the bet", hands) if ahead else Advice(FOLD, "Fold", hands)
    if not ready:
        return None
    if SECOND_DEAL in ready and ready[SECOND_DEAL].armed and not _dares(frame):
        return Advice(
            UseTrick(SECOND_DEAL.key), "Call off the Second deal", f"{capital(_risk(frame))}, which is too much."
        )
    if not _dares(frame):
        return None
    if MIRROR in ready and facing:
        return Advice(UseTrick(MIRROR.key), "Use the Mirror", f"This bet is worth a look, and {_risk(frame)}.")
    trick = next((trick for trick in (SECOND_DEAL, MARKED_DECK) if trick in ready), None)
    draws_next = not (isinstance(view, BettingView) and view.betting and not view.draws_unasked)
    worth = max(appraisal.worth for appraisal in (appraise(view), *frame.foreseen.values()))
    # With a card marked already, only a move that would draw it shows whether it is any good.
    wanted = GOOD if not view.foresight.next_cards else FAIR * bool(frame.foreseen)
    if trick and not ready[trick].armed and draws_next and worth < wanted:
        return Advice(UseTrick(trick.key), f"Use {trick.name}", f"Your hand needs the help, and {_risk(frame)}.")
    return None


def _answer(frame: VisitFrame, offer: Offer) -> Advice:
    worths = [option.appraisal.worth if option.appraisal else 0.5 for option in offer.options]
    place = worths.index(max(worths))
    best, gain = offer.options[place], worths[place] - worths[0]
    assert best.appraisal or not place
    if best.risky and not (_dares(frame) and gain > frame.suspicion / 100 + 0.1):
        return Advice(TakeOption(0), offer.options[0].label, f"It gains too little when {_risk(frame)}.")
    why = f"That leaves you with {best.appraisal.words}" if best.appraisal else "Your sleeve has nothing better"
    return Advice(TakeOption(place), best.label, f"{why}{f', and {_risk(frame)}' if best.risky else ''}.")


def with_the_marked_card(frame: VisitFrame, move: Move) -> Advice | None:
    """Advice in place of a move that was chosen without knowing the next card, if knowing it changes anything."""
    if not frame.foreseen:
        return None
    now, best = appraise(frame.view), max(frame.foreseen, key=lambda one: frame.foreseen[one].worth)
    if frame.foreseen[best].worth > now.worth + 0.05:
        order = capital(str(best).replace("-", " "))
        return Advice(best, order, f"With the marked card that makes {frame.foreseen[best].words}.")
    safe = frame.view.safe_move()
    if move in frame.foreseen and safe:
        return Advice(safe, capital(str(safe)), f"The marked card would be no better than {now.words}.")
    return None

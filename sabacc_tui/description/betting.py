"""The parts of a description that games with betting share."""

from collections.abc import Mapping, Sequence

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Bet, CardMove, Check, Fold, Moved, Raise, Refunded, See
from sabacc_tui.cardkit.pots import side_pots
from sabacc_tui.cardkit.stakes import SABACC_POT, Anted, Awarded
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.table import (
    FACE_DOWN,
    CardDescription,
    HandDescription,
    Motion,
    MoveChoice,
    Phrase,
    PileDescription,
    PotDescription,
    SeatDescription,
    ShowdownDescription,
    ShownHand,
    Tone,
    Transfer,
)
from sabacc_tui.description.viewpoint import Viewpoint, asking
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import ante_words
from sabacc_tui.text import percent

HAND_POT_NAME, SABACC_POT_NAME, DECK_NAME = "Hand pot", "Sabacc pot", "Deck"

BettingViewpoint = Viewpoint[BettingView]


def _sabacc_ante(view: BettingView) -> int:
    return GAMES[view.setup.game].sabacc_ante(view.setup.rules)


def status(view: BettingView, turn: str, phase: str) -> list[Phrase]:
    """`turn` is empty until the first has begun."""
    ante = ante_words(view.ante, _sabacc_ante(view))
    stage = ["Hand over"] if view.result else [turn, phase]
    return [Phrase(part) for part in (f"Hand {view.setup.hand}", *stage, f"Ante {ante}") if part]


def seat(at: BettingViewpoint, number: int, face_up: Sequence[CardDescription], held: Phrase | None) -> SeatDescription:
    """The rest of its cards are face down. `held` names its hand, once that is shown."""
    place = at.view.places[number]
    if place.status in (Status.FOLDED, Status.BROKE):
        return at.seat(number, [], Phrase(place.status.value, Tone.QUIET), out=True)
    cards = [*face_up, *[FACE_DOWN] * (place.holds - len(face_up))]
    if place.won:
        caption = Phrase(f"★ {held.text if held else f'won {place.won:,}'}", Tone.NOTABLE)
    elif held:
        caption = held
    elif place.status is not Status.IN:
        caption = Phrase(place.status.value, Tone.QUIET)
    else:
        caption = _last_move(at.view, number)
        if place.all_in:
            caption = Phrase(f"all in · {caption.text}" if caption.text else "all in", Tone.BAD, brief="all in")
    return at.seat(number, cards, caption)


def _last_move(view: BettingView, seat: int) -> Phrase:
    moves = (event for event in reversed(view.log) if isinstance(event, Moved) and event.seat == seat)
    last, asked_afresh = next(moves, None), view.betting and seat in view.waiting_for and not view.to_see
    if not last or asked_afresh:
        return Phrase()
    match last.move:
        case Bet(amount):
            return Phrase(f"bet {amount:,}", Tone.NOTABLE)
        case Raise(amount):
            return Phrase(f"raised {amount:,}", Tone.NOTABLE)
        case See():
            return Phrase(f"saw {last.paid:,}")
        case CardMove() as move:
            return Phrase(move.CAPTION, Tone.NOTABLE if move.OCCASION else Tone.PLAIN)
    return Phrase("checked", Tone.QUIET)


def deck(size: int) -> PileDescription:
    return PileDescription(Phrase(DECK_NAME, Tone.QUIET), [FACE_DOWN], size)


def hand_pot(at: BettingViewpoint) -> PotDescription:
    return PotDescription(HAND_POT_NAME, at.view.hand_pot, at.view.ante, about=_about_the_hand_pot(at))


def sabacc_pot(at: BettingViewpoint, about: Sequence[str]) -> PotDescription:
    # The last seat with credits takes the Sabacc pot after the hand, so only the night knows of that.
    amount = at.frame.night.sabacc_pot if at.frame.night.ended else at.view.sabacc_pot
    if extra := _sabacc_ante(at.view):
        about = [*about, f"Each seat adds {extra:,} a hand."]
    return PotDescription(SABACC_POT_NAME, amount, at.view.ante, Tone.RARE, about)


def _about_the_hand_pot(at: BettingViewpoint) -> list[str]:
    view, who = at.view, at.voice.who
    if awards := at.awards:
        return [f"{award.headline(at.voice)}." for award in awards]
    if not view.hand_pot:
        return []
    # In the middle of the betting, only an all-in seat caps a pot: the others can still match the most.
    paid, lines = {seat: place.paid for seat, place in view.places.items()}, []
    capping = [seat for seat in view.seats_in if view.places[seat].all_in or paid[seat] == max(paid.values())]
    if len(split := side_pots(paid, capping)) > 1:
        for number, pot in enumerate(split):
            seats = [seat for seat in view.seats_in if seat in pot.seats or not view.places[seat].all_in]
            lines.append(f"{'Side' if number else 'Main'} pot {pot.amount:,}: {', '.join(map(who, seats))}.")
    paid_in = [f"{who(seat)}\xa0{paid[seat]:,}" for seat in view.order if paid[seat]]
    return [*lines, f"Paid in: {', '.join(paid_in)}."]


def hand(view: BettingView, held: HandDescription) -> HandDescription:
    """The player's hand, as it stands once they have folded or while they only watch."""
    if view.seat not in view.order:
        return held._replace(note=Phrase("Only cards that are face up are shown." if view.hand_pot else "", Tone.QUIET))
    if view.places[view.seat].status is Status.FOLDED:
        return held._replace(standing=Phrase("folded", Tone.QUIET), folded=True)
    return held._replace(choosing=view.playing)


def prompt(view: BettingView) -> list[Phrase]:
    words = f"It costs {view.to_see:,} to stay in." if view.to_see else "Nobody has bet, so checking is free."
    return asking("Your bet.", words)


def choices(at: BettingViewpoint, due: bool) -> list[MoveChoice]:
    """The wager among them is the smallest, and stands for any."""
    view, see, wager = at.view, "See", at.view.wager(CHIP)
    if view.to_see:
        see = f"See {view.to_see:,}" + (", all in" if view.to_see == view.stack else "")
    return [
        at.choice("k", "Check", Check(), due),
        at.choice("e", see, See(), due),
        # Only the rules can refuse it: a lesson may want another amount.
        MoveChoice("b", "Raise" if view.to_see else "Place Bet", wager, view.refusal(wager), due),
        at.choice("f", "Fold", Fold(), due),
    ]


def chance(share: float, tone: Tone) -> Phrase:
    """A figure for the odds, which has its tone only if it can happen."""
    return Phrase(percent(share), tone if share else Tone.QUIET)


def showdown(
    at: BettingViewpoint, seats: Mapping[int, SeatDescription], shown: Sequence[ShownHand]
) -> ShowdownDescription:
    """From the hands that are face up, in the order that they were turned."""
    won = [(hand, award) for award in at.awards for hand in reversed(shown) if hand.seat in award.shares]
    if won:
        spotlight, award = won[0]
        title = Phrase(spotlight.title, Tone.RARE) if spotlight.title else at.winners_title(award.shares)
        return ShowdownDescription(seats, title, spotlight, list(award.shares), at.verdict())
    title = Phrase("No winner", Tone.QUIET) if at.view.result else Phrase("Showdown")
    if unshown := [award for award in at.awards if award.shares]:
        title = at.winners_title(unshown[0].shares)
    return ShowdownDescription(seats, title, shown[-1] if shown else None, (), at.verdict())


def motion(at: BettingViewpoint) -> Motion:
    """The cards and credits that the shared events move."""
    match at.frame.event:
        case Dealt(seat):
            return Motion([Transfer(DECK_NAME, seat, FACE_DOWN)], dealt=seat == at.view.seat)
        case Anted(amount=amount, sabacc_ante=extra):
            antes = {HAND_POT_NAME: amount, SABACC_POT_NAME: extra}
            return Motion([Transfer(seat, pot, paid) for seat in at.view.order for pot, paid in antes.items() if paid])
        case Moved(seat, move, paid) if paid:
            return Motion([Transfer(seat, SABACC_POT_NAME if isinstance(move, CardMove) else HAND_POT_NAME, paid)])
        case Refunded(seat, amount):
            return Motion([Transfer(HAND_POT_NAME, seat, amount)])
        case Awarded(pot, amount, shares):
            start = SABACC_POT_NAME if pot == SABACC_POT else HAND_POT_NAME
            won = [Transfer(start, seat, share) for seat, share in shares.items()]
            return Motion(won or [Transfer(start, SABACC_POT_NAME, amount)])
    return Motion()

"""The Coruscant Shift table as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sabacc_tui.cardkit.corellian_deck import DECK, PIPS, Card, total, values
from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.description import betting
from sabacc_tui.description.table import (
    FACE_DOWN,
    CardDescription,
    DiceDescription,
    HandDescription,
    Motion,
    MoveChoice,
    OddsDescription,
    OddsRow,
    Phrase,
    SeatDescription,
    ShownHand,
    TableDescription,
    Tone,
    Transfer,
)
from sabacc_tui.description.viewpoint import Viewpoint, asking
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.rules import events
from sabacc_tui.games.coruscant.rules.steps import cards_of
from sabacc_tui.games.coruscant.rules.target import GOLD, SILVER, Target
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView, Phase
from sabacc_tui.text import signed

_PRINTED = [Phrase(signed(side), Tone.NOTABLE) for side in GOLD], [Phrase(PIPS[side]) for side in SILVER]
_DICE_NAME = "Target"
_COPIES = Counter(values(DECK))
# The odds give the chance of being on target with at least each of these many of the suit.
_SUITED = (0, 1, 2, 3)


def describe_table(at: Viewpoint[CoruscantView]) -> TableDescription:
    view = at.view
    seats = {seat: _seat(at, seat) for seat in view.places}
    picked = [view.cards[place] for place in at.picked] if view.to_choose else []
    status = betting.status(view, "", view.phase.value)
    showdown = betting.showdown(at, seats, [shown_hand(event) for event in view.log if isinstance(event, events.Shown)])
    if view.dice:
        faces = f"{signed(view.target.total)} {PIPS[view.target.suit]}"
        status.insert(0, Phrase(f"Target {faces}", brief=faces))
    if view.dice and not showdown.winners:
        showdown = showdown._replace(title=Phrase(str(view.target)))
    return TableDescription(
        status=status,
        seats=seats,
        middle=[betting.hand_pot(at), _dice(view)],
        hand=betting.hand(view, _hand(at, picked))._replace(choosing=False),
        prompt=betting.prompt(view) if view.betting else _prompt(view),
        choices=_choices(at, picked) if view.playing and view.phase is not Phase.SHOWDOWN else (),
        odds=_odds(view, picked) if at.with_odds and view.playing and view.dice else None,
        showdown=showdown,
        verdict=at.verdict(),
        motion=_motion(at),
    )


def _card(card: Card) -> CardDescription:
    return CardDescription(card.marked, card)


def _suit_count(target: Target, cards: Sequence[Card]) -> str:
    return f"{sum(map(target.suits, cards))}{PIPS[target.suit]}"


def _standing(target: Target, cards: Sequence[Card]) -> Phrase:
    tone = Tone.GOOD if total(cards) == target.total else Tone.NOTABLE
    return Phrase(target.describe(cards), tone, f"{target.distance_words(cards)}, {_suit_count(target, cards)}")


def _seat(at: Viewpoint[CoruscantView], number: int) -> SeatDescription:
    view, shown = at.view, at.view.places[number].shown
    if shown:
        held = f"{signed(total(shown))}, {_suit_count(view.target, shown)}"
        return betting.seat(at, number, [*map(_card, shown)], Phrase(held))
    seat = betting.seat(at, number, [], None)
    if seat.out or view.result:
        return seat
    if view.phase in (Phase.SELECT, Phase.ADD):
        return replace(seat, caption=Phrase("choosing" if seat.to_move else "ready", Tone.QUIET))
    if view.betting:
        news = next(e for e in reversed(view.log) if isinstance(e, events.Counted) or _moved(e, number))
        caption = seat.caption if _moved(news, number) else Phrase(f"kept {view.sizes[number]}")
        return replace(seat, cards=[FACE_DOWN] * view.sizes[number], caption=caption)
    return seat


def _moved(event: object, seat: int) -> bool:
    return isinstance(event, Moved) and event.seat == seat


def _dice(view: CoruscantView) -> DiceDescription:
    caption = Phrase(str(view.target), Tone.NOTABLE, str(view.target).replace(" in", "")) if view.dice else Phrase()
    return DiceDescription(_DICE_NAME, view.dice or (None, None), len(GOLD), caption, printed=_PRINTED)


def _hand(at: Viewpoint[CoruscantView], picked: Sequence[Card]) -> HandDescription:
    view, kept, cards = at.view, list(at.view.kept), []
    for place, card in enumerate(view.cards):
        if locked := card in kept:
            kept.remove(card)
        taken = view.to_choose and place in at.picked
        left_out = bool(view.kept or picked) and not (locked or taken) and view.phase is not Phase.SHIFT
        cards.append(_card(card)._replace(locked=locked, picked=taken, left_out=left_out))
    hand, chosen = HandDescription(cards, picking=view.to_choose, locked_as="Kept"), [*view.kept, *picked]
    return hand._replace(total=total(chosen), standing=_standing(view.target, chosen)) if chosen else hand


def _prompt(view: CoruscantView) -> list[Phrase]:
    if view.phase is Phase.SELECT:
        words = f"Pick cards that make {signed(view.target.total)}, with the most {view.target.suit}."
        return asking("Keep.", words, f"Make {signed(view.target.total)}, with the most {view.target.suit}.")
    return asking("Add.", "Pick any new cards that help. What you kept stays.", "Pick any new cards that help.")


def _choices(at: Viewpoint[CoruscantView], picked: Sequence[Card]) -> list[MoveChoice]:
    """The move that sets cards aside is made of those that are picked."""
    view, verb = at.view, "Add" if at.view.kept else "Keep"
    if not view.to_choose:
        return betting.choices(at, view.betting or bool(view.kept))
    label = f"{verb} {len(picked) or 'none'}" if picked or view.kept else verb
    choice = at.choice("enter", label, view.choosing(picked))
    if at.with_odds and picked and view.phase is Phase.SELECT:
        return [choice._replace(detail=f"{_odds_row(view, choice.move)[1].figures[0].text} to hit")]
    return [choice]


def _odds(view: CoruscantView, picked: Sequence[Card]) -> OddsDescription:
    """The choice that is picked comes first."""
    unseen = Counter(DECK) - Counter(event.card for event in view.log if isinstance(event, Dealt) and event.card)
    marks = {value: "".join(PIPS[card.suit] for card in unseen.elements() if card.value == value) for value in _COPIES}
    rows = [_odds_row(view, move) for move in view.card_moves()] if view.to_choose else []
    rows.sort(key=lambda row: (row[1].move != view.choosing(picked), row[0]))
    if view.phase in (Phase.SELECT, Phase.FIRST_BETS) and view.kept:
        rows = [_odds_row(view, view.choosing(()))]
    columns = ["Target", *(f"{least}+{PIPS[view.target.suit]}" for least in _SUITED[1:])]
    columns, counts = columns if view.phase is not Phase.ADD else [], Counter(values(unseen.elements()))
    return OddsDescription(columns, [row for _, row in rows], {}, counts, _COPIES, marks)


def _odds_row(view: CoruscantView, move: Move) -> tuple[Sequence[float], OddsRow]:
    """A choice's chances after the shift, or its result if that is past, after a key that sorts the best first."""
    # numpy is slow to import, so it waits until there are odds to show.
    from sabacc_tui.games.coruscant.bots.odds import outlook

    cards = view.kept + cards_of(move)
    label = " ".join(card.marked for card in cards_of(move) or cards) if len(cards_of(move)) < DEALT else "All five"
    if view.phase is Phase.ADD:
        standing = _standing(view.target, cards)
        row = OddsRow(label if cards_of(move) else "None", move, [Phrase(standing.brief, standing.tone)])
        return [-part for part in view.merit(cards)], row
    chances = [*map(outlook(view.target, view.out_of_the_deck, cards).on_target, _SUITED)]
    return [-round(sum(chances), 6)], OddsRow(label, move, [betting.chance(round(c, 6), Tone.GOOD) for c in chances])


def shown_hand(event: events.Shown) -> ShownHand:
    words = _standing(event.target, event.cards)
    return ShownHand(event.seat, [*map(_card, event.cards)], signed(total(event.cards)), words)


def _motion(at: Viewpoint[CoruscantView]) -> Motion:
    match event := at.frame.event:
        case events.Rolled():
            return Motion(rolling=True)
        case events.Shifted():
            losers = [seat for seat in at.view.seats_in if at.view.sizes[seat] < DEALT]
            return Motion([Transfer(seat, _DICE_NAME, None) for seat in losers], swept=True)
        case events.Shown():
            return Motion(turning=shown_hand(event))
    return betting.motion(at)

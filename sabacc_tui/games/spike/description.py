"""The Spike table as plain data."""

from collections import Counter
from collections.abc import Sequence

from sabacc_tui.cardkit.corellian_deck import DECK, LARGEST, Card, total
from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Moved, Stand
from sabacc_tui.description import betting
from sabacc_tui.description.lines import CardLines
from sabacc_tui.description.table import (
    CardDescription,
    DiceDescription,
    HandDescription,
    Motion,
    MoveChoice,
    OddsDescription,
    OddsRow,
    Phrase,
    PileDescription,
    SeatDescription,
    ShownHand,
    TableDescription,
    Tone,
    Transfer,
)
from sabacc_tui.description.viewpoint import Viewpoint, asking
from sabacc_tui.games.spike.bots.odds import NEAR, Odds, count_cards, move_odds
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.ranking import Kind, kind_of_zero, name, rank
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import DIE, ROUNDS, Phase, SpikeView
from sabacc_tui.text import percent, signed

_DISCARD = Phrase("Discard", Tone.QUIET)
_COPIES = Counter(card.value for card in DECK)
_CHARTED = 2 * LARGEST + 1
_TONES = {points: Tone.GOOD if abs(points) <= NEAR else Tone.QUIET for points in range(-_CHARTED, _CHARTED + 1)}
_TONES[0] = Tone.RARE


def describe_table(at: Viewpoint[SpikeView]) -> TableDescription:
    view, count = at.view, count_cards(at.view) if at.with_odds else None
    odds = move_odds(view) if count and _has_a_move_to_come(view) else []
    # With the odds on, a card that a rival took from the discard pile stays face up, as a reminder.
    known = {seat: cards for seat, cards in count.known.items() if seat != view.seat} if count else {}
    seats = {seat: _seat(at, seat, known.get(seat, ())) for seat in view.places}
    # A blind draw holds the spotlight only until a pot is won.
    turned = events.Shown if at.awards else events.Shown | events.DrewBlind
    shown = [shown_hand(event) for event in view.log if isinstance(event, turned)]
    status = betting.status(view, f"Round {view.round}/{ROUNDS}" if view.round else "", view.phase.value)
    if view.round and not view.result:
        briefs = f"Round {view.round}", view.phase.value, status[0].text
        status[:3] = [part._replace(brief=brief) for part, brief in zip(status, briefs, strict=False)]
    discard = PileDescription(_DISCARD, _cards(view.discards[-1:]))
    sabacc_pot = betting.sabacc_pot(at, _about_the_sabacc_pot(view))
    columns, rows = ("Zero", f"Within {NEAR}"), [*map(_odds_row, odds)]
    return TableDescription(
        status=status,
        seats=seats,
        middle=[betting.hand_pot(at), betting.deck(view.deck_size), discard, _dice(view), sabacc_pot],
        hand=betting.hand(view, _hand(view)),
        prompt=betting.prompt(view) if view.betting else _prompt(view),
        choices=_choices(at, odds) if view.playing and view.phase is not Phase.SHOWDOWN else (),
        odds=count and OddsDescription(columns, rows, _TONES, count.unseen, _COPIES),
        showdown=betting.showdown(at, seats, shown),
        verdict=at.verdict(),
        motion=_motion(at),
    )


def _has_a_move_to_come(view: SpikeView) -> bool:
    if not (view.playing and view.round and view.cards and view.discards) or view.result:
        return False
    return sum(isinstance(event, events.Played) and event.seat == view.seat for event in view.log) < ROUNDS


def _card(card: Card) -> CardDescription:
    return CardDescription(card.label, card)


def _cards(cards: Sequence[Card]) -> list[CardDescription]:
    return [*map(_card, cards)]


def _seat(at: Viewpoint[SpikeView], seat: int, known: Sequence[Card]) -> SeatDescription:
    view, shown = at.view, at.view.places[seat].shown
    if not shown:
        return betting.seat(at, seat, _cards(known), None)
    blind = [event.card for event in view.log if isinstance(event, events.DrewBlind) and event.seat == seat]
    held = f"drew {blind[-1].label}" if blind and not view.result else name(shown)
    return betting.seat(at, seat, _cards(shown), Phrase(held, Tone.RARE if rank(shown).zero else Tone.PLAIN))


def _about_the_sabacc_pot(view: SpikeView) -> list[str]:
    rules = view.rules
    words = ["Won by a Pair or better." if rules.pot_needs_name else "Won by any winning zero."]
    if rules.spike_fee:
        words.append(f"Each new card adds {rules.spike_fee:,}.")
    return words


def _dice(view: SpikeView) -> DiceDescription:
    roll = next((event for event in reversed(view.log) if isinstance(event, events.Rolled)), None)
    if not roll:
        return DiceDescription("Spike dice", (None, None), DIE)
    caption = Phrase("Double: SHIFT!", Tone.RARE) if roll.double else Phrase("Cards hold")
    if next(event for event in reversed(view.log) if isinstance(event, events.Rolled | Moved)) is not roll:
        caption = Phrase("Last roll")
    return DiceDescription("Spike dice", roll.dice, DIE, caption)


def _newest(view: SpikeView) -> Card | None:
    """The card that the player's last move brought."""
    dealt = None
    for event in reversed(view.log):
        if isinstance(event, events.Shifted):
            break
        if isinstance(event, Dealt) and event.card:
            dealt = event.card
        elif isinstance(event, events.Played) and event.seat == view.seat:
            return event.taken or dealt
    return None


def _standing(cards: Sequence[Card]) -> Phrase:
    held, off = rank(cards), abs(total(cards))
    if held.zero:
        return Phrase(f"{held.kind.title}!", Tone.RARE)
    return Phrase(f"{off} from zero", Tone.GOOD if off <= NEAR else Tone.NOTABLE)


def _hand(view: SpikeView) -> HandDescription:
    on_offer = _card(view.discards[-1]) if view.discards else None
    newest = _newest(view) if view.playing else None
    cards = [_card(card)._replace(note="new" if card is newest else "") for card in view.cards]
    # One card is only part of a hand.
    if len(cards) < 2:
        return HandDescription(cards, on_offer=on_offer)
    note = ""
    if view.playing and view.round == ROUNDS and view.betting:
        note = "One last roll: 1 in 6 that a double deals you a new hand."
        if view.rules.dice_first:
            note = "This is the hand that you show."
    standing = _standing(view.cards)
    return HandDescription(cards, total(view.cards), standing, LARGEST, Phrase(note, Tone.QUIET), on_offer=on_offer)


def _prompt(view: SpikeView) -> list[Phrase]:
    words = "Get as near to 0 as you can. Only Swap takes the discard."
    if view.fee:
        words = f"Aim for 0. Any move but standing costs {view.fee:,}."
    return asking("Last round." if view.round == ROUNDS else "Your move.", words)


def _choices(at: Viewpoint[SpikeView], odds: Sequence[Odds]) -> list[MoveChoice]:
    view = at.view
    bets = view.betting or (view.phase is Phase.DICE and (view.rules.dice_first or view.round == ROUNDS))
    choices = [*betting.choices(at, bets), at.choice("g", "Gain", Gain(), not bets)]
    for card in dict.fromkeys(view.cards if view.discards else ()):
        choices.append(at.choice("x", f"Replace {card.label}", Replace(card), not bets, card))
        choices.append(at.choice("w", f"Swap {card.label} for {view.discards[-1].label}", Swap(card), not bets, card))
    choices.append(at.choice("s", "Stand", Stand(), not bets))
    details = {
        each.move: f"zero {percent(each.zero)}" if each.draws else f"total {signed(sum(each.kept))}" for each in odds
    }
    return [choice._replace(detail=details.get(choice.move, "")) for choice in choices]


def _odds_row(odds: Odds) -> OddsRow:
    """Chances for a move that draws, and the result of one that doesn't."""
    move, kept = odds.move, sum(odds.kept)
    card = move.card if isinstance(move, Discarding) else None
    label = f"{type(move).__name__} {card.label}" if card else type(move).__name__
    if odds.draws:
        figures = betting.chance(odds.zero, Tone.RARE), betting.chance(odds.within(NEAR), Tone.GOOD)
        totals = {kept + value: ways for value, ways in odds.draws.items()}
        return OddsRow(label, move, figures, card, totals, "the new total")
    result = f"makes {signed(kept)}" if kept else f"{kind_of_zero(odds.kept)[0].title}!"
    return OddsRow(label, move, [Phrase(result, _TONES.get(kept, Tone.QUIET))], card)


def shown_hand(event: events.Shown | events.DrewBlind) -> ShownHand:
    if isinstance(event, events.DrewBlind):
        return ShownHand(event.seat, [_card(event.card)], signed(event.card.value), Phrase("blind draw", Tone.NOTABLE))
    held, points, cards = rank(event.cards), total(event.cards), _cards(event.cards)
    if not held.zero:
        return ShownHand(event.seat, cards, signed(points), Phrase(f"Nulrhek, {abs(points)}\xa0off", Tone.NOTABLE))
    title = held.kind.title if held.kind > Kind.PAIR else "Sabacc!"
    return ShownHand(event.seat, cards, "0", Phrase(held.kind.title, Tone.RARE), title)


def _motion(at: Viewpoint[SpikeView]) -> Motion:
    match event := at.frame.event:
        case events.Rolled():
            return Motion(rolling=True)
        case events.Shifted():
            return Motion(shifting=True, swept=True)
        case events.Shown() | events.DrewBlind():
            return Motion(turning=shown_hand(event))
        case events.Played(seat, Discarding(card=card), taken=taken):
            took = [Transfer(_DISCARD.text, seat, _card(taken))] if taken else []
            return Motion([*betting.motion(at).transfers, Transfer(seat, _DISCARD.text, _card(card)), *took])
    return betting.motion(at)


LINES = CardLines(describe_table)

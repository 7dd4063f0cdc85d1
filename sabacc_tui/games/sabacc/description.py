"""The Sabacc table as plain data."""

from collections import Counter
from collections.abc import Sequence

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Moved, Stand
from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.description import betting
from sabacc_tui.description.lines import CardLines
from sabacc_tui.description.table import (
    CardDescription,
    Checklist,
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
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.sabacc.bots.odds import Odds, draw_odds, unseen
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import ARRAY, DECK, Card, Kind, describe, rank, total
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.text import percent, signed

# A total this far from 0 is worth drawing for, and one further is strong.
CLOSE, STRONG = 18, 19
_COPIES = Counter(card.value for card in DECK)
_TONES = {points: Tone.GOOD if abs(points) >= CLOSE else Tone.QUIET for points in range(-SABACC, SABACC + 1)}
_TONES |= {-SABACC: Tone.RARE, 0: Tone.BAD, SABACC: Tone.RARE, -SABACC - 1: Tone.BAD, SABACC + 1: Tone.BAD}


def describe_table(at: Viewpoint[HandView]) -> TableDescription:
    view = at.view
    settled = view.playing and view.phase not in (Phase.ANTE, Phase.DEAL, Phase.SHOWDOWN)
    odds = draw_odds(view) if at.with_odds and settled else []
    seats = {seat: _seat(at, seat) for seat in view.places}
    shown = [shown_hand(event) for event in view.log if isinstance(event, events.Shown)]
    discards = PileDescription(Phrase("Discards", Tone.QUIET), _cards(view.discards), spread=True)
    sabacc_pot = betting.sabacc_pot(at, _about_the_sabacc_pot(view))
    return TableDescription(
        status=betting.status(view, f"Turn {view.turn}" if view.turn else "", view.phase.value),
        seats=seats,
        middle=[betting.hand_pot(at), betting.deck(view.deck_size), discards, _die(at), sabacc_pot],
        hand=betting.hand(view, _hand(at)),
        prompt=betting.prompt(view) if view.betting else _prompt(view),
        choices=_choices(at, odds) if view.playing and view.phase is not Phase.SHOWDOWN else (),
        odds=_odds(view, odds) if odds else None,
        showdown=betting.showdown(at, seats, shown),
        verdict=at.verdict(),
        motion=_motion(at),
    )


def _short_name(card: Card) -> str:
    return f"{card.value} {card.suit.title()}" if card.rank.isdigit() else card.rank


def _cards(cards: Sequence[Card], locked: int = 0) -> list[CardDescription]:
    return [CardDescription(_short_name(card), card, locked=place < locked) for place, card in enumerate(cards)]


def _seat(at: Viewpoint[HandView], seat: int) -> SeatDescription:
    place, field = at.view.places[seat], at.view.fields[seat]
    if not place.shown:
        return betting.seat(at, seat, _cards(field, locked=len(field)), None)
    name = describe(place.shown).removeprefix("an ").removeprefix("a ")
    held = Phrase(name, Tone.RARE if rank(place.shown).sabacc else Tone.PLAIN)
    if place.status is Status.BOMBED:
        held = Phrase(f"{name} bombed", Tone.BAD)
    return betting.seat(at, seat, _cards(place.shown), held)


def _about_the_sabacc_pot(view: HandView) -> list[str]:
    penalty = f"the {view.rules.bomb_out_penalty.replace('-', ' ')}, {view.penalty:,}"
    fined = "A bomb-out or lost call" if view.rules.call_penalty else "A bomb-out"
    return ["Won by an Array, +23 or -23.", f"{fined} adds {penalty}."]


def _redealing(at: Viewpoint[HandView]) -> bool:
    """From when a redeal takes the cards away until the last new one has come."""
    latest = (event for event in reversed(at.view.log) if not isinstance(event, Dealt))
    return isinstance(next(latest, None), events.Redealt) and bool(at.frame.event)


def _die(at: Viewpoint[HandView]) -> DiceDescription:
    view, rules = at.view, at.view.rules
    sides = rules.shift_die * (2 * len(view.seats_in) if rules.shifts_any_time else 1)
    roll = next((event for event in reversed(view.log) if isinstance(event, events.Rolled)), None)
    if not roll:
        return DiceDescription("Shift die", [None], sides, Phrase(rules.shift_odds, Tone.QUIET))
    fresh = isinstance(at.frame.event, events.Rolled | events.Shifted) or _redealing(at)
    caption = Phrase("SHIFT!" if fresh else "shifted", Tone.RARE) if roll.shift else Phrase("calm")
    return DiceDescription("Shift die", [roll.face], sides, caption)


def _newest(view: HandView) -> tuple[int | None, str]:
    """The place of the card that has come since the player last drew or stood, and how it came."""
    newest, how = None, ""
    for event in reversed(view.log):
        match event:
            case events.Shifted() if view.seat in event.lost:
                newest, how = event.got(view.seat or 0), "shifted"
                break
            case Dealt(card=Card() as card) if view.turn:
                newest, how = card, "new"
                break
            case Moved(view.seat, Stand() | Draw() | Switch()) | events.TurnBegan(1):
                break
    return max((place for place, card in enumerate(view.cards) if card == newest), default=None), how


def _how_near(cards: Sequence[Card]) -> str:
    held = rank(cards)
    return f"{SABACC - held.distance} from {signed(SABACC if held.positive else -SABACC)}"


def _standing(view: HandView) -> Phrase:
    held, place = rank(view.cards), view.places[view.seat or 0]
    if held.bombed and view.result and not place.shown:
        return Phrase("won unseen", Tone.GOOD)
    if held.bombed:
        return Phrase("would bomb out" if view.playing else "bombed out", Tone.BAD)
    if held.sabacc:
        return Phrase(describe(view.cards).partition(" ")[2] + "!", Tone.RARE)
    return Phrase(_how_near(view.cards), Tone.GOOD if held.distance >= STRONG else Tone.NOTABLE)


def _hand(at: Viewpoint[HandView]) -> HandDescription:
    view, shifting = at.view, at.view.playing and _redealing(at)
    if not view.cards:
        return HandDescription(shifting=shifting)
    cards, (newest, how) = _cards(view.cards, locked=len(view.my_field)), _newest(view)
    if view.playing and newest is not None:
        cards[newest] = cards[newest]._replace(note=how)
    values = {card.value for card in view.cards}
    array = Checklist("Array", {str(value or "Idiot"): value in values for value in ARRAY})
    shifts = f"Shift each turn: {view.rules.shift_odds}" if view.playing and view.rules.shift_on else ""
    return HandDescription(
        cards,
        total(view.cards),
        _standing(view),
        SABACC,
        Phrase(shifts, Tone.QUIET),
        shifting=shifting,
        checklist=array if view.playing and len(cards) <= len(ARRAY) and view.phase is not Phase.SHOWDOWN else None,
    )


def _prompt(view: HandView) -> list[Phrase]:
    if view.phase is Phase.LOCK:
        return asking("Lock?", "A locked card is safe from shifts, but face up and can't be switched.")
    if view.refusal(Call()):
        words = f"Get near 23 or -23 without going over. Calls open on turn {view.rules.call_turn}."
    else:
        words = "Call to end the hand" + (", after one more shift roll." if view.rules.shift_on else ".")
        if last := view.turn == view.rules.max_turns:
            words = "The hand ends this turn, called or not."
        if view.rules.call_penalty:
            words += f" {'A lost call' if last else 'Losing'} costs {view.penalty:,}."
    return asking("Your draw.", words)


def _choices(at: Viewpoint[HandView], odds: Sequence[Odds]) -> list[MoveChoice]:
    view, held = at.view, dict.fromkeys(at.view.cards)
    bets, locking = view.phase in (Phase.ANTE, Phase.DEAL, Phase.BETTING), view.phase is Phase.LOCK
    drawing = not (bets or locking)
    choices = [
        *betting.choices(at, bets),
        at.choice("d", "Draw", Draw(), drawing),
        at.choice("s", "Stand", Stand(), drawing),
        *(at.choice("w", f"Switch {_short_name(card)}", Switch(card), drawing, card) for card in held),
        at.choice("c", "Call", Call(), drawing),
    ]
    if view.rules.field:
        choices += [at.choice("l", f"Lock {_short_name(card)}", Lock(card), locking, card) for card in held]
    if locking:
        choices.append(at.choice("space", "Lock nothing", Pass()))
    risks = {each.move: f"bombs {percent(each.bomb)}" for each in odds}
    return [choice._replace(detail=risks.get(choice.move, "")) for choice in choices]


def _odds_row(odds: Odds) -> OddsRow:
    card, totals = odds.move.card if isinstance(odds.move, Switch) else None, odds.totals
    label = f"Switch {_short_name(card)}" if card else str(odds.move).title()
    figures = betting.chance(odds.bomb, Tone.BAD), betting.chance(odds.sabacc, Tone.RARE)
    close = sum(ways for points, ways in totals.items() if CLOSE <= abs(points) <= SABACC) / totals.total()
    return OddsRow(label, odds.move, figures, card, totals, f"{CLOSE} to {SABACC} in {percent(close)}")


def _odds(view: HandView, odds: Sequence[Odds]) -> OddsDescription:
    left = Counter(card.value for card in unseen(view).elements())
    return OddsDescription(("Bomb", "Sabacc"), [*map(_odds_row, odds)], _TONES, left, _COPIES)


def shown_hand(shown: events.Shown) -> ShownHand:
    held, score, cards = rank(shown.cards), signed(total(shown.cards)), _cards(shown.cards)
    if shown.demise:
        return ShownHand(shown.seat, cards, score, Phrase("extra card", Tone.BAD if held.bombed else Tone.NOTABLE))
    if held.bombed:
        return ShownHand(shown.seat, cards, score, Phrase("bombed out", Tone.BAD))
    if not held.sabacc:
        return ShownHand(shown.seat, cards, score, Phrase(_how_near(shown.cards), Tone.NOTABLE))
    name = describe(shown.cards).partition(" ")[2]
    if held.kind is Kind.ARRAY:
        return ShownHand(shown.seat, cards, "023", Phrase("best of all", Tone.RARE), name)
    return ShownHand(shown.seat, cards, score, Phrase("exactly", Tone.RARE), name)


def _motion(at: Viewpoint[HandView]) -> Motion:
    match at.frame.event:
        case events.Rolled():
            return Motion(rolling=True)
        case events.Shifted(passes, lost):
            passing = [Transfer(giver, taker, None) for giver, taker in passes.items()]
            return Motion(passing, shifting=True, changed=_newest(at.view)[0] if at.view.seat in lost else None)
        case events.Redealt():
            return Motion(shifting=True, swept=True)
        case events.Shown() as shown:
            return Motion(turning=shown_hand(shown))
        case events.Fined(seat=seat, amount=amount):
            return Motion([Transfer(seat, betting.SABACC_POT_NAME, amount)])
    return betting.motion(at)


LINES = CardLines(describe_table)

"""The Kessel table as plain data."""

from dataclasses import replace

from sabacc_tui.description.table import (
    CardDescription,
    DiceDescription,
    HandDescription,
    Motion,
    MoveChoice,
    Notice,
    Phrase,
    Piece,
    PileDescription,
    SeatDescription,
    ShowdownDescription,
    ShownHand,
    TableDescription,
    Tone,
    Transfer,
    VerdictLine,
)
from sabacc_tui.description.viewpoint import Viewpoint, asking
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.bots.odds import sabacc_odds
from sabacc_tui.games.kessel.choosing import offer
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, PURE, Card, Deck
from sabacc_tui.games.kessel.rules.places import Reveal
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Pick, PileMove, Stand, Take, Use
from sabacc_tui.games.kessel.rules.view import TURNS, KesselView, Phase
from sabacc_tui.text import counted, listed, percent

_PILE_KEYS = {Draw(Deck.SAND): "d", Draw(Deck.BLOOD): "f", Take(Deck.SAND): "e", Take(Deck.BLOOD): "r"}
_DIE_KEYS = ("left", "right")
_DIE = 6
_STAGES = {Phase.CHOOSE: "Tokens", Phase.REVEAL: "Reveal"}
_TONES = {Deck.SAND: Tone.NOTABLE, Deck.BLOOD: Tone.BAD}
_BACKS = {deck: CardDescription(f"a {deck.title()} card", deck, face_up=False) for deck in Deck}

KesselViewpoint = Viewpoint[KesselView]


def describe_table(at: KesselViewpoint) -> TableDescription:
    view, piles = at.view, {move: _pile_choice(at, move) for move in _PILE_KEYS}
    stage = _STAGES.get(view.phase, f"Turn {view.turn or 1} of {TURNS}")
    status = f"Round {view.round or 1}", "Game over" if view.result else stage, f"Game {view.setup.hand}"
    seats = {seat: _seat(at, seat) for seat in view.places}
    sand, blood = ([_pile(view, piles[kind(deck)]) for kind in (Draw, Take)] for deck in Deck)
    return TableDescription(
        status=[*map(Phrase, status)],
        seats=seats,
        middle=[*sand, _between_the_piles(at), *reversed(blood)],
        hand=_hand(at),
        prompt=_prompt(view) if view.my_move else (),
        choices=_choices(at, [*piles.values()]),
        showdown=view.reveal and _showdown(at, view.reveal, seats),
        motion=_motion(at),
        most_notes=view.rules.kessel_tokens,
    )


def _card(card: Card, worth: int | None = None) -> CardDescription:
    return CardDescription(card.name, card, worth=worth)


def _doing(view: KesselView, seat: int) -> Phrase:
    place = view.places[seat]
    if place.status in (Status.LOST, Status.BROKE):
        return Phrase("out" if place.status is Status.LOST else "broke", Tone.QUIET)
    if view.phase is Phase.CHOOSE:
        return Phrase("choosing" if seat in view.waiting_for else "ready")
    if place.embargoed:
        return Phrase("embargo", Tone.BAD)
    match place.last:
        case Draw(deck):
            return Phrase(f"drew {deck.title()}", brief=f"drew {words.MARKS[deck]}")
        case Take(deck):
            return Phrase(f"took {deck.title()}", brief=f"took {words.MARKS[deck]}")
    return Phrase("stands" if place.standing else "")


def _seat(at: KesselViewpoint, seat: int) -> SeatDescription:
    place = at.view.places[seat]
    out = place.status in (Status.LOST, Status.BROKE)
    tokens = [Phrase(token.label, Tone.RARE, words.NICKNAMES.get(token, "")) for token in place.tokens]
    return replace(
        at.seat(seat, [] if out else [*_BACKS.values()][: place.holds], _doing(at.view, seat), out),
        to_move=seat == at.view.mover,
        dealer=False,
        chips=place.stock,
        staked=place.pot,
        badge="IMMUNE" if place.immune else "",
        notes=() if out else tokens,
    )


def _pile_name(move: PileMove) -> Phrase:
    if isinstance(move, Draw):
        return Phrase(move.deck.title(), _TONES[move.deck])
    return Phrase(f"{move.deck.title()} discard", Tone.QUIET, "discard")


def _pile_choice(at: KesselViewpoint, move: PileMove) -> MoveChoice:
    label, pile = f"Draw {move.deck.title()}", at.view.discards[move.deck]
    if isinstance(move, Take):
        label = f"Take {words.brief(pile[-1]) if pile else '  '}"
    choice = at.choice(_PILE_KEYS[move], label, move)
    if at.with_odds and not at.view.refusal(move):
        return choice._replace(detail=f"pair {percent(sabacc_odds(at.view, move))}")
    return choice


def _pile(view: KesselView, choice: MoveChoice) -> PileDescription:
    move = choice.move
    assert isinstance(move, PileMove)
    cards = [_BACKS[move.deck]] if isinstance(move, Draw) else [*map(_card, view.discards[move.deck][-1:])]
    return PileDescription(_pile_name(move), cards, choice=choice if view.playing else None)


def _dice(at: KesselViewpoint) -> DiceDescription:
    view, picks = at.view, []
    for key, face in zip(_DIE_KEYS, view.dice if view.my_move else (), strict=False):
        makes = Phrase()
        if view.phase is Phase.REVEAL and IMPOSTOR not in (hand := view.picking(face)):
            makes = Phrase(view.ranking.describe(hand), Tone.NOTABLE if Pick(face) == view.safe_move() else Tone.PLAIN)
        picks.append((at.choice(key, f"Pick {face}", Pick(face)), makes))
    return DiceDescription("", view.dice, _DIE, picks=picks)


def _between_the_piles(at: KesselViewpoint) -> Piece:
    view = at.view
    if view.dice:
        return _dice(at)
    prize = Phrase(f"Prize {view.hand_pot:,}", Tone.NOTABLE)
    return Notice(words.rules_in_force(view) or [prize], (view.turn or 1, TURNS))


def _hand(at: KesselViewpoint) -> HandDescription:
    view = at.view
    if not view.playing:
        left = listed(at.voice.who(seat) for seat in view.order if view.places[seat].status is Status.IN)
        standing = Phrase("You are out of this game." if view.seat else "You are watching.")
        return HandDescription(standing=standing, note=Phrase(f"{left} play on for {view.hand_pot:,} credits."))
    cards, risk = [*map(_card, view.cards)], Phrase()
    if len(cards) < len(Deck):
        return HandDescription(cards)
    if IMPOSTOR not in (hand := view.ranking.fixed(view.hand)):
        tax = view.ranking.score(hand).tax
        risk = (
            Phrase(f"risks {tax + view.me.pot}", Tone.QUIET) if tax < view.me.stock else Phrase("win or out", Tone.BAD)
        )
    return HandDescription(cards, standing=words.hand_name(view.ranking, view.hand), note=risk)


def _last_round(view: KesselView) -> list[Phrase]:
    """How the last round went for the player, until they have moved in the next."""
    reveal = view.reveal
    if not (reveal and view.seat and view.seat in reveal.seats) or view.me.last:
        return []
    mine = reveal.seats[view.seat]
    if mine.won:
        return [Phrase(f"You won round {reveal.round}. ", Tone.GOOD)]
    return [Phrase(f"Round {reveal.round} cost you {counted(mine.lost, 'chip')}. ", Tone.BAD)]


def _prompt(view: KesselView) -> list[Phrase]:
    if view.phase is Phase.CHOOSE:
        return offer(view).prompt
    if view.drawn:
        makes = view.ranking.fixed(view.holding(view.drawn))
        result = "leaves it to the dice" if IMPOSTOR in makes else f"makes {view.ranking.describe(makes)}"
        return asking(f"You drew a {view.drawn.name}.", f"Keeping it {result}.")
    if view.phase is not Phase.MOVE:
        what = "That pair will be the best." if view.phase is Phase.PRIME else "It is your Impostor's value."
        return asking("Pick a die.", what)
    if refusal := view.refusal(Draw(Deck.SAND)):
        aim, advice = "", refusal if view.me.embargoed else "With no chips to pay, you must stand."
    else:
        aim = "Aim for a pair. " if view.round == 1 else ""
        advice = "A card costs 1 chip." if view.price else "This card is free."
    return [*_last_round(view), *asking("Last turn." if view.turn == TURNS else "Your move.", aim + advice, advice)]


def _token_play(at: KesselViewpoint, use: Use) -> MoveChoice:
    aim = f" on {at.view.voice.whom(use.target)}" if use.target else ""
    choice = at.choice("t", use.token.label + aim, use)
    return choice if choice.refusal else choice._replace(detail=words.would_do(at.view, use))


def _choices(at: KesselViewpoint, piles: list[MoveChoice]) -> list[MoveChoice]:
    view = at.view
    if view.phase is Phase.CHOOSE:
        return [at.choice("enter", "Take these", offer(view).move)] if view.my_move else []
    if view.drawn:
        return [at.choice("k", f"Keep {words.brief(view.drawn)}", Keep()), at.choice("x", "Drop it", Drop())]
    if view.dice and view.my_move:
        return [choice for choice, _ in _dice(at).picks]
    if not view.playing or view.phase is Phase.REVEAL:
        return []
    plays = [_token_play(at, use) for token in view.me.tokens for use in view.uses(token)]
    return [at.choice("s", "Stand", Stand()), *piles, *plays]


def shown_hand(reveal: Reveal, seat: int) -> ShownHand:
    showing, ranking = reveal.seats[seat], reveal.ranking
    if not showing.ranks:
        return ShownHand(seat, [*_BACKS.values()], "", Phrase())
    if IMPOSTOR in showing.ranks:
        return ShownHand(seat, [*map(_card, showing.cards, showing.ranks)], "", Phrase(), "Impostor")
    score, values = ranking.score(showing.ranks), ranking.values(showing.ranks)
    title = "Sabacc" if score.sabacc else f"{score.difference} apart"
    name = Phrase(ranking.describe(showing.ranks), Tone.RARE if score.sabacc else Tone.NOTABLE)
    cards = [*map(_card, showing.cards, values)]
    return ShownHand(seat, cards, "-".join(map(str, values)), name, "Pure" if score == PURE else title)


def _revealed_seat(at: KesselViewpoint, reveal: Reveal, seat: int, plain: SeatDescription) -> SeatDescription:
    showing, hand = reveal.seats[seat], shown_hand(reveal, seat)
    if showing.won:
        outcome = Phrase("★ WINS", Tone.NOTABLE, "★")
    elif showing.left:
        outcome = Phrase(f"loses {counted(showing.lost, 'chip')}", Tone.BAD, f"-{showing.lost}")
    else:
        outcome = Phrase() if showing.left is None else Phrase("OUT", Tone.BAD)
    return replace(
        plain,
        cards=hand.cards,
        caption=hand.words._replace(tone=Tone.PLAIN) if hand.words.tone is Tone.NOTABLE else hand.words,
        to_move=showing.won or (at.view.phase is Phase.REVEAL and plain.to_move),
        out=showing.left == 0,
        chips=plain.chips if showing.left is None else showing.left,
        staked=0 if outcome.text else plain.staked,
        badge="",
        notes=[outcome],
    )


def _against_the_leader(at: KesselViewpoint, reveal: Reveal, seat: int) -> str:
    ranks, ranking = reveal.seats[seat].ranks, reveal.ranking
    if at.view.dice:
        return f"{at.voice.does(seat, 'roll')} for an Impostor."
    if not ranks or IMPOSTOR in ranks:
        return "Two dice will say what it is worth." if ranks else ""
    finals = {other: held.ranks for other, held in reveal.seats.items() if held.ranks}
    leader = min(finals, key=lambda other: ranking.score(finals[other]))
    if leader == seat:
        return "The hand to beat."
    level = ranking.score(ranks) == ranking.score(finals[leader])
    return f"{'Level with' if level else 'Behind'} {at.voice.whose(leader)} {ranking.describe(finals[leader])}."


def _showdown(at: KesselViewpoint, reveal: Reveal, plain: dict[int, SeatDescription]) -> ShowdownDescription:
    view, voice = at.view, at.voice
    seats = {seat: _revealed_seat(at, reveal, seat, plain[seat]) for seat in sorted(reveal.seats)}
    if winners := [seat for seat, showing in reveal.seats.items() if showing.won]:
        hand, title, what = shown_hand(reveal, winners[0]), voice.does(winners[0], "win"), f"round {reveal.round}"
        who = title
        if view.result:
            what = f"the game and {view.result.seats[winners[0]].won:,} credits,"
        elif len(winners) > 1:
            title, who = "A tie", f"{listed([voice.who(winners[0]), *map(voice.whom, winners[1:])])} win"
        verdict = VerdictLine(Phrase(f"{who} {what} with {hand.words.text}.", Tone.NOTABLE))
        return ShowdownDescription(seats, Phrase(title, Tone.NOTABLE), hand, winners, [verdict])
    if view.mover not in reveal.seats:
        return ShowdownDescription(seats, Phrase("Reveal"), None, (), ())
    hand = shown_hand(reveal, view.mover)._replace(dice=_dice(at) if view.dice else None)
    banner = Phrase(hand.title or "Reveal", Tone.RARE if hand.words.tone is Tone.RARE else Tone.PLAIN)
    return ShowdownDescription(
        seats, banner, hand, (), [VerdictLine(Phrase(_against_the_leader(at, reveal, view.mover)))]
    )


def _discarding(seat: int, card: Card) -> Transfer:
    return Transfer(seat, _pile_name(Take(card.deck)).text, _card(card))


def _motion(at: KesselViewpoint) -> Motion:
    match at.frame.event:
        case events.Dealt(seat, deck):
            return Motion([Transfer(_pile_name(Draw(deck)).text, seat, _BACKS[deck])])
        case events.TurnedUp(card=card):
            pile = _pile_name(Take(card.deck)).text
            return Motion([Transfer(pile, pile, _card(card))])
        case events.Discarded(seat, card):
            return Motion([_discarding(seat, card)])
        case events.Took(seat, card, old):
            return Motion([Transfer(_pile_name(Take(card.deck)).text, seat, _card(card)), _discarding(seat, old)])
        case events.Exhausted(seat, cards):
            return Motion([_discarding(seat, card) for card in cards])
        case events.Traded((one, other)):
            return Motion([Transfer(*way, back) for way in ((one, other), (other, one)) for back in _BACKS.values()])
        case events.Used(seat, changes=changes):
            losses = [(loser, change) for loser, change in changes.items() if sum(change) < 0]
            return Motion([Transfer(loser, seat if lost.pot else None, -sum(lost), 0.5) for loser, lost in losses])
        case events.Rolled():
            return Motion(rolling=True)
        case events.Shown(seat=seat) if at.view.reveal:
            return Motion(turning=shown_hand(at.view.reveal, seat))
        case events.Paid(seat=seat, pot=pot, tax=tax) if pot + tax:
            return Motion([Transfer(seat, None, pot + tax)])
    return Motion()

"""The `novice` and the `regular`."""

from functools import partial
from random import Random

from sabacc_tui.engine.bots import Style, best_move
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.baselines import difference, higher_deck
from sabacc_tui.games.kessel.bots.odds import after_draw, unseen
from sabacc_tui.games.kessel.bots.outlook import Outlook
from sabacc_tui.games.kessel.bots.usual_play import forecast_unread
from sabacc_tui.games.kessel.rules import tokens
from sabacc_tui.games.kessel.rules.cards import Deck, mean_rung
from sabacc_tui.games.kessel.rules.steps import Choose, Draw, Stand, Take, Token, Use
from sabacc_tui.games.kessel.rules.view import TURNS, KesselView, Phase

# How much a draw must add to the chance of the game before `regular` pays for it.
_THRIFT = {Style.TIGHT: 0.008, Style.WILD: -0.008}
# How many draws `regular` supposes that a rival has left.
_RIVALS_DRAWS = 2
# A bot chooses among so many of the best tokens, so that tables differ.
_SHORTLIST = 5


def choose_tokens(view: KesselView, rng: Random, with_immunity: bool = False) -> Choose:
    """Some of the best tokens. Immunity is wasted on a bot that can't see a threat coming."""
    sure = [Token.IMMUNITY] if with_immunity else []
    shortlist = [token for token in tokens.BEST_FIRST if token is not Token.IMMUNITY][:_SHORTLIST]
    return Choose.of(sure + rng.sample(shortlist, view.rules.kessel_tokens - len(sure)))


def _uses(view: KesselView) -> list[Use]:
    return [move for move in view.moves() if isinstance(move, Use)]


def _has_a_point(view: KesselView, use: Use, move: Move) -> bool:
    """Whether a token plainly does its seat some good, before this move."""
    token, ranking, hand = use.token, view.ranking, view.hand
    match token:
        case Token.FREE_DRAW:
            return move != Stand() or (not view.me.stock and difference(hand) > 0)
        case Token.MARKDOWN | Token.MAJOR_FRAUD | Token.COOK_THE_BOOKS:
            change = mean_rung(tokens.reranked(ranking, token), hand) - mean_rung(ranking, hand)
            return change < 0 or (token is Token.MARKDOWN and not change and not difference(hand))
        case Token.PRIME_SABACC | Token.IMMUNITY:
            return not difference(hand)
        case Token.DIRECT_TRANSACTION:
            return difference(hand) >= 2 and view.places[use.target].standing
        case Token.EXHAUSTION:
            return view.places[use.target].standing
        case Token.EMBARGO:
            return not view.places[view.next_seat].standing
    return bool(view.preview(use).changes)


def novice(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """It chases a pair whatever that costs, and plays a token as soon as one does anything."""
    if view.phase is Phase.CHOOSE:
        return choose_tokens(view, rng)
    if view.phase is not Phase.MOVE:
        return view.safe_move()
    move: Move = Stand()
    if (apart := difference(view.hand)) and not view.refusal(Draw(Deck.SAND)):
        after, deck = min((difference(view.holding(view.discards[deck][-1])), deck) for deck in Deck)
        if not after and rng.random() < 0.75:
            move = Take(deck)
        elif apart > 1 or rng.random() < {Style.TIGHT: 0.5, Style.WILD: 1}.get(style, 0.8):
            move = Draw(higher_deck(view.hand) if rng.random() < 0.6 else rng.choice(list(Deck)))
    uses = [use for use in _uses(view) if _has_a_point(view, use, move)]
    return rng.choice(uses) if uses and rng.random() < 0.4 else move


def _one_card_ahead(view: KesselView) -> dict[Move, float]:
    """The chance of the game after each card move, if it is the last."""
    counts, others = unseen(view), [view.places[seat] for seat in view.order if seat != view.seat]
    draws = [min(_RIVALS_DRAWS, place.stock) for place in others]
    forecasts = {count: forecast_unread(counts, view.ranking, count) for count in set(draws)}
    rivals = [(place, forecasts[count]) for place, count in zip(others, draws, strict=True)]
    outlook = Outlook(view.me, rivals, view.ranking)
    worths: dict[Move, float] = {Stand(): outlook.worth(view.hand, 0)}
    if not view.refusal(Draw(Deck.SAND)):
        after_paying = partial(outlook.worth, paid=view.price)
        for deck in Deck:
            worths[Take(deck)] = after_paying(view.holding(view.discards[deck][-1]))
            worths[Draw(deck)] = after_draw(view.hand, deck.side, counts[deck.side], after_paying)
    return worths


def regular(view: KesselView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """Exact odds one card ahead against rivals that it doesn't read, and tokens by rule of thumb."""
    if view.phase is Phase.CHOOSE:
        return choose_tokens(view, rng)
    if view.phase is not Phase.MOVE:
        return view.safe_move()
    worths = _one_card_ahead(view)
    worths[Stand()] *= 1 + 4 * _THRIFT.get(style, 0)
    move = best_move(worths)
    uses = [use for use in _uses(view) if _has_a_point(view, use, move)]
    if uses and rng.random() < (0.7 if view.turn == TURNS else 0.25):
        return max(uses, key=lambda use: view.places[use.target].stock if use.target else rng.uniform(0, 8))
    return move

"""What one seat knows of a game of Kessel, and what it may do."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

from sabacc_tui.engine.bout import Event, Status, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.rules import events, tokens
from sabacc_tui.games.kessel.rules.cards import (
    IMPOSTOR,
    Card,
    Deck,
    Ranking,
    Ranks,
    better_die,
    mean_rung,
    ranks_of,
    swapped,
)
from sabacc_tui.games.kessel.rules.house_rules import KesselRules
from sabacc_tui.games.kessel.rules.places import KesselPlace, Places, Reveal
from sabacc_tui.games.kessel.rules.steps import Choose, Draw, Drop, Keep, Pick, PileMove, Stand, Take, Token, Use
from sabacc_tui.text import counted, listed

TURNS = 3
REVEAL_SECONDS = 12
CHOOSING_SECONDS = 30
CARD_MOVES = (Stand(), *map(Draw, Deck), *map(Take, Deck))


class Phase(Enum):
    CHOOSE = auto()
    DEAL = auto()
    MOVE = auto()
    KEEP = auto()
    # Picking the die for Prime Sabacc.
    PRIME = auto()
    REVEAL = auto()


@dataclass(slots=True)
class KesselView(View):
    STANDING = (Stand(),)

    phase: Phase
    round: int
    turn: int
    # The seats that began this round, from the starter, and the one whose turn it is, or 0.
    order: tuple[int, ...]
    mover: int
    # The token that the mover has played in this turn.
    used: Token | None
    places: Places
    hand_pot: int
    ranking: Ranking
    deck_sizes: Mapping[Deck, int]
    discards: Mapping[Deck, tuple[Card, ...]]
    dice: tuple[int, ...]
    # The one under way, or else the last.
    reveal: Reveal | None
    # The seat's own: Sand and then Blood, and the card that it is looking at.
    cards: tuple[Card, ...]
    drawn: Card | None

    @property
    def rules(self) -> KesselRules:
        return self.setup.rules.of(KesselRules)

    @property
    def playing(self) -> bool:
        return self.seat is not None and self.places[self.seat].status is Status.IN

    @property
    def secret(self) -> bool:
        return self.playing

    @property
    def grace(self) -> float:
        """Time to read the tokens, or to watch the last reveal before a round's first moves."""
        if self.phase is Phase.CHOOSE:
            return CHOOSING_SECONDS
        just_dealt = self.reveal and self.turn == 1 and self.phase is Phase.MOVE
        return REVEAL_SECONDS if just_dealt else 0

    @property
    def me(self) -> KesselPlace:
        assert self.seat
        return self.places[self.seat]

    @property
    def hand(self) -> Ranks:
        """This seat's ranks: at the reveal, with the values that its Impostors have so far."""
        if self.phase is Phase.REVEAL and self.reveal and self.seat and (ranks := self.reveal.seats[self.seat].ranks):
            return ranks
        return ranks_of(self.cards)

    @property
    def price(self) -> int:
        """The price of the mover's draw or take."""
        return tokens.price(self.used)

    @property
    def next_seat(self) -> int:
        return self.order[(self.order.index(self.mover) + 1) % len(self.order)]

    @property
    def this_round(self) -> tuple[Event, ...]:
        places = reversed(range(len(self.log)))
        return self.log[next((place for place in places if isinstance(self.log[place], events.RoundBegan)), 0) :]

    def moves_left(self, seat: int) -> int:
        """The most moves that a seat has left this round, counting the one that the mover is making."""
        return TURNS - self.turn + (self.order.index(seat) >= self.order.index(self.mover))

    def holding(self, card: Card) -> Ranks:
        """The hand with this card in it."""
        return swapped(self.hand, card.deck.side, card.rank)

    def picking(self, face: int) -> Ranks:
        """The hand with this value for its next Impostor."""
        return swapped(self.hand, self.hand.index(IMPOSTOR), face)

    def facts(self) -> dict[str, object]:
        places = self.places.values()
        return {
            "cards": [str(card) for card in self.cards],
            "drawn": str(self.drawn) if self.drawn else None,
            "dice": self.dice,
            "round": self.round,
            "turn": self.turn,
            "hand_pot": self.hand_pot,
            "discards": {deck.value: [str(card) for card in pile] for deck, pile in self.discards.items()},
            "in_force": tokens.in_force(self.ranking),
            "prime": self.ranking.prime or None,
            "stocks": [place.stock for place in places],
            "pots": [place.pot for place in places],
            "tokens": [place.tokens for place in places],
            "standing": [place.standing for place in places],
            "statuses": [place.status for place in places],
        }

    def credits(self, seat: int) -> int:
        return self.places[seat].credits

    def uses(self, token: Token) -> list[Use]:
        """The ways to play a token. If it has nobody to name, that is one way, which is refused."""
        assert self.seat
        targets = tokens.within_reach(self.places, self.seat, token) if token.names_rival else []
        return [Use(token, target) for target in targets or [0]]

    def preview(self, use: Use) -> events.Used:
        """What the mover's token would do."""
        target = self.next_seat if use.token is Token.EMBARGO else use.target
        return events.Used(self.mover, use.token, target, tokens.chip_changes(self.places, self.mover, use))

    def moves(self) -> list[Move]:
        if not self.my_move:
            return []
        if self.phase is Phase.CHOOSE:
            return [*map(Choose.of, combinations(Token, self.rules.kessel_tokens))]
        if self.phase is Phase.KEEP:
            return [Keep(), Drop()]
        if self.phase is not Phase.MOVE:
            return [Pick(face) for face in dict.fromkeys(self.dice)]
        uses = (use for token in self.me.tokens for use in self.uses(token))
        return [move for move in (*CARD_MOVES, *uses) if not self.objection(move)]

    def safe_move(self) -> Move:
        """Choose the best tokens, stand, keep the better card, or pick the better die."""
        if self.phase is Phase.CHOOSE:
            return Choose.of(tokens.BEST_FIRST[: self.rules.kessel_tokens])
        ranking = self.ranking
        if self.drawn:
            return Keep() if mean_rung(ranking, self.holding(self.drawn)) < mean_rung(ranking, self.hand) else Drop()
        if self.phase is Phase.PRIME:
            return Pick(min(self.dice, key=lambda face: (mean_rung(ranking._replace(prime=face), self.hand), face)))
        return Pick(better_die(ranking, self.hand, self.dice)) if self.phase is Phase.REVEAL else Stand()

    def objection(self, move: Move) -> str | None:
        if self.phase is Phase.CHOOSE:
            return self._choice_objection(move)
        if isinstance(move, Choose):
            return "Every seat has its tokens already."
        if self.phase is Phase.KEEP:
            return None if isinstance(move, Keep | Drop) else "Keep the new card or drop it first."
        if self.phase is not Phase.MOVE:
            allowed = isinstance(move, Pick) and move.face in self.dice
            return None if allowed else f"Pick a die: {listed(map(str, self.dice), 'or')}."
        match move:
            case Stand():
                return None
            case PileMove() if self.me.embargoed:
                return "You are under an Embargo, so you must stand."
            case PileMove():
                return "That costs a chip, and your stock is empty." if self.me.stock < self.price else None
            case Use():
                return self._token_objection(move) or self._target_objection(move)
        return "Stand, draw a card, take a discard or play a token."

    def _choice_objection(self, move: Move) -> str | None:
        due = counted(self.rules.kessel_tokens, "token")
        if not isinstance(move, Choose):
            return f"Choose {due} first."
        if len(move.tokens) != self.rules.kessel_tokens:
            return f"Choose {due}, not {len(move.tokens)}."
        return "Your tokens must all be different." if len(set(move.tokens)) < len(move.tokens) else None

    def _token_objection(self, use: Use) -> str | None:
        token = use.token
        if token not in self.me.tokens:
            return f"You have no {token.label} token."
        if self.used:
            return "You have played a token in this turn already."
        if token is Token.FREE_DRAW and self.me.embargoed:
            return "You can't draw under an Embargo."
        if token in tokens.REFUNDS and not self.me.pot:
            return "Your pot is empty, so there is nothing to get back."
        if token is Token.EMBARGO and not self.moves_left(self.next_seat):
            return "Nobody moves after you in this round."
        if token is Token.EMBARGO and self.places[self.next_seat].immune:
            return f"{self.voice.who(self.next_seat)} is next, and has Immunity."
        if token is not Token.PRIME_SABACC and token in tokens.in_force(self.ranking):
            return f"{token.label} is already in force."
        return None

    def _target_objection(self, use: Use) -> str | None:
        if not use.token.names_rival:
            return f"{use.token.label} names no seat." if use.target else None
        targets = tokens.within_reach(self.places, self.mover, use.token)
        if not targets:
            anyone = tokens.within_reach(self.places, self.mover, Token.TARGET_TARIFF)
            return "No rival that it could name is standing." if anyone else "Every rival has Immunity."
        return None if use.target in targets else f"It must name seat {listed(map(str, targets), 'or')}."

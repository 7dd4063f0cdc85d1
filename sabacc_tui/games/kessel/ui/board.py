"""Kessel's board: its keys and its words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import sabacc_odds
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, Deck
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Pick, PileMove, Stand, Take, Token, Use
from sabacc_tui.games.kessel.rules.view import TURNS, KesselView, Phase
from sabacc_tui.games.kessel.ui import words
from sabacc_tui.games.kessel.ui.cards import brief
from sabacc_tui.games.kessel.ui.pace import timing_of
from sabacc_tui.table.frames import Frame, Ticket
from sabacc_tui.text import percent
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

PILE_KEYS = {Draw(Deck.SAND): "d", Draw(Deck.BLOOD): "f", Take(Deck.SAND): "e", Take(Deck.BLOOD): "r"}
DIE_KEYS = ("left", "right")


class Choice(NamedTuple):
    """A way to play a token. It lapses with the question that it was for."""

    question: Ticket | None
    use: Use


class KesselBoard(Board[KesselView]):
    AGAIN = "New Game"
    SHORTCUTS = ("t",)

    _choice: Choice | None = None
    _advised: Choice | None = None

    @property
    def choice(self) -> Use | None:
        """The token that the player is looking at, and the rival that it would name."""
        live = self._choice and self.model.question is not None and self._choice.question == self.model.question
        return self._choice.use if self._choice and live else None

    def odds(self, move: Move) -> str:
        """The chance of a Sabacc after a move that can be made now."""
        shown = app_of(self).settings.odds and not self.view.refusal(move)
        return percent(sabacc_odds(self.view, move)) if shown else ""

    def status(self) -> str:
        view = self.view
        stage = "Reveal" if view.phase is Phase.REVEAL else f"Turn {view.turn or 1} of {TURNS}"
        return f"Round {view.round or 1} · {'Game over' if view.result else stage} · Game {view.setup.hand}"

    def stakes(self) -> str:
        return "" if self.view.result else f"The last seat with chips takes {self.view.hand_pot:,} credits."

    def prompt(self) -> Sequence[Span]:
        view = self.view
        if use := self.choice:
            return [("▸ ", "accent bold"), words.would_do(view, use)]
        if view.drawn:
            makes = view.ranking.fixed(view.holding(view.drawn))
            result = "leaves it to the dice" if IMPOSTOR in makes else f"makes {view.ranking.describe(makes)}"
            return [(f"▸ You drew a {view.drawn.name}. ", "accent bold"), (f"Keeping it {result}.", "text")]
        if view.phase is not Phase.MOVE:
            what = "That pair will be the best." if view.phase is Phase.PRIME else "It is your Impostor's value."
            return [("▸ Pick a die. ", "accent bold"), (what, "text")]
        if refusal := view.refusal(Draw(Deck.SAND)):
            advice = refusal if view.me.embargoed else "With no chips to pay, you must stand."
        else:
            advice = "A card costs 1 chip." if view.price else "This card is free."
            if view.round == 1 and not self.narrow:
                advice = f"Aim for a pair. {advice}"
        lead = "▸ Last turn. " if view.turn == TURNS else "▸ Your move. "
        return [*words.last_round(view), (lead, "accent bold"), (advice, "text")]

    def game_keys(self) -> list[Key]:
        view = self.view
        if not view.playing:
            return [Key("space", "Skip to the end", self.model.skip, button=True, answers=True)]
        if view.drawn:
            keys = [self.move_key("k", f"Keep {brief(view.drawn)}", Keep()), self.move_key("x", "Drop it", Drop())]
            return [*keys, *self._space("keep the better")]
        if view.dice and view.mover == view.seat:
            dice = zip(DIE_KEYS, view.dice, strict=True)
            return [
                *(self.move_key(key, f"Pick {face}", Pick(face)) for key, face in dice),
                *self._space("the better die"),
            ]
        if view.phase is Phase.REVEAL:
            return [Key("space", "Skip ahead", self.model.skip, button=True, answers=True)]
        keys = [self.move_key("s", "Stand", Stand()), *map(self.pile_key, PILE_KEYS)]
        if view.me.tokens:
            refusal = view.refusal(Use(view.me.tokens[0]) if view.used else Stand())
            keys.append(Key("t", "Token", self._open_tokens, refusal, button=True, answers=True))
        return [*keys, *self._space("stand")]

    def _space(self, label: str) -> list[Key]:
        # While the table is busy, Space skips.
        asked = self.view.my_move and not self.model.busy
        return [self.move_key("space", label, self.view.safe_move(), button=False)] if asked else []

    def pile_key(self, move: PileMove) -> Key:
        pile = self.view.discards[move.deck]
        label = f"Draw {move.deck.title()}" if isinstance(move, Draw) else f"Take {brief(pile[-1]) if pile else '  '}"
        key, odds = self.move_key(PILE_KEYS[move], label, move), self.odds(move)
        return replace(key, detail=odds and f"pair {odds}")

    def _open_tokens(self) -> None:
        view, advised = self.view, self._advised
        uses = [use for token in view.me.tokens for use in view.uses(token)]
        first = next((use for use in uses if not view.refusal(use)), uses[0])
        self.choose(advised.use if advised and advised.question == self.model.question else first)

    def choose(self, use: Use | None) -> None:
        self._choice = Choice(self.model.question, use) if use else None
        self.model.mutate_reactive(type(self.model).frame)

    def choose_token(self, token: Token) -> None:
        view = self.view
        if view.my_move and view.phase is Phase.MOVE and token in view.me.tokens:
            self.choose(view.uses(token)[0])

    def aim_at(self, seat: int) -> None:
        if self.choice and (use := Use(self.choice.token, seat)) in self.view.uses(self.choice.token):
            self.choose(use)

    def _next_token(self, use: Use, by: int) -> None:
        held = self.view.me.tokens
        self.choose_token(held[(held.index(use.token) + by) % len(held)])

    def _next_rival(self, use: Use, by: int) -> None:
        uses = self.view.uses(use.token)
        self.choose(uses[(uses.index(use) + by) % len(uses)])

    def dialog_keys(self) -> list[Key] | None:
        if not (use := self.choice):
            return None
        keys = [self.move_key("enter", "Play it", use)]
        if len(self.view.me.tokens) > 1:
            keys.append(Key("down", "Next token", partial(self._next_token, use, 1), button=True))
            keys += [Key("up", "", partial(self._next_token, use, -1)), Key("t", "", partial(self._next_token, use, 1))]
        if len(self.view.uses(use.token)) > 1:
            keys.append(Key("right", "Next rival", partial(self._next_rival, use, 1), button=True))
            keys.append(Key("left", "", partial(self._next_rival, use, -1)))
        return [*keys, Key("escape", "Cancel", partial(self.choose, None), button=True)]

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Use):
            self._advised = Choice(self.model.question, move)

    def key_for(self, move: Move) -> Pointer:
        if not isinstance(move, Use):
            return Pointer("escape", "put your tokens down") if self.choice else super().key_for(move)
        if not self.choice:
            return Pointer("t", "look at your tokens")
        if self.choice.token is not move.token:
            return Pointer("down", f"choose {move.token.label}")
        return Pointer("enter") if self.choice == move else Pointer("right", "aim it at the next rival")

    def timing(self, frame: Frame) -> Timing:
        return timing_of(frame, frame.view) if isinstance(frame.view, KesselView) else Timing()

    def ink(self, event: Event) -> str:
        match event:
            case events.Used() | events.Traded():
                return "shift"
            case events.RoundWon() | events.GameWon():
                return "accent"
            case events.Paid() | events.WentOut():
                return "bad"
            case events.RoundBegan() | events.Granted():
                return "muted"
        return "text"

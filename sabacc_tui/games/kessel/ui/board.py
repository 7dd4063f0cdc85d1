"""Kessel's board: choosing tokens, playing one, and its other keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sabacc_tui.description.table import MoveChoice
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.choosing import Choosing, offer
from sabacc_tui.games.kessel.description import describe_table
from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.steps import Choose, Stand, Token, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.games.kessel.ui.cards import KesselCards, face
from sabacc_tui.games.kessel.ui.pace import timing_of
from sabacc_tui.table.frames import Frame, Ticket
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.paint.canvas import Action, Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key


class TokenChoice(NamedTuple):
    """A way to play a token. It lapses with the question that it was for."""

    question: Ticket | None
    use: Use


class KesselBoard(CardBoard[KesselView]):
    DESCRIBE = describe_table
    CARDS = KesselCards(face)
    AGAIN = "New Game"
    SHORTCUTS = ("t",)

    _choice: TokenChoice | None = None
    _advised: TokenChoice | None = None
    _draft: tuple[Ticket, Choosing] | None = None

    @property
    def choosing(self) -> Choosing | None:
        """The tokens on offer, while the player is asked to choose theirs."""
        question, me = self.frame.question, self.night.me
        if not (question and me and self.view.my_move and self.view.phase is Phase.CHOOSE):
            return None
        if not self._draft or self._draft[0] != question:
            self._draft = question, offer(self.view, app_of(self).settings.last_tokens(me.name))
            self.set_reactive(KesselBoard.cursor, 0)
        return self._draft[1]

    def _redraft(self, choosing: Choosing) -> None:
        if question := self.frame.question:
            self._draft = question, choosing
            self.redraw()

    def point_at(self, place: int) -> None:
        self.cursor = place % len(Token)

    def tick(self, place: int) -> None:
        if choosing := self.choosing:
            self.point_at(place)
            self._redraft(choosing.toggled(choosing.offered[place][0]))

    def _take_tokens(self) -> None:
        if (choosing := self.choosing) and (me := self.night.me):
            self.model.play(choosing.move)
            app_of(self).remember(tokens=app_of(self).settings.with_tokens(me.name, choosing.ticked))

    def _choosing_keys(self, choosing: Choosing) -> list[Key]:
        [take], ticked = self.table.choices, choosing.offered[self.cursor][0] in choosing.ticked
        return [
            replace(self.move_key(take.key, take.label, choosing.move), action=self._take_tokens),
            Key("space", "Untick" if ticked else "Tick", partial(self.tick, self.cursor), button=True),
            Key("up", "move", partial(self.point_at, self.cursor - 1)),
            Key("down", "move", partial(self.point_at, self.cursor + 1)),
        ]

    @property
    def plays(self) -> dict[Use, MoveChoice]:
        """Every way to play the player's tokens, allowed or not."""
        return {choice.move: choice for choice in self.table.choices if isinstance(choice.move, Use)}

    def uses(self, token: Token) -> list[Use]:
        return [use for use in self.plays if use.token is token]

    @property
    def choice(self) -> Use | None:
        """The token that the player is looking at, and the rival that it would name."""
        live = self._choice and self.model.question is not None and self._choice.question == self.model.question
        return self._choice.use if self._choice and live else None

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.REVEAL

    def stakes(self) -> str:
        return "" if self.view.result else f"The last seat with chips takes {self.view.hand_pot:,} credits."

    def prompt(self) -> Sequence[Span]:
        if self.choosing:
            return [(self._worded(phrase), ink_of(phrase)) for phrase in self.choosing.prompt]
        if not self.choice:
            return super().prompt()
        play = self.plays[self.choice]
        return [("▸ ", "accent bold"), (play.refusal, "bad") if play.refusal else (play.detail, "text")]

    def game_keys(self) -> list[Key]:
        if self.choosing:
            return self._choosing_keys(self.choosing)
        if self.view.phase is Phase.CHOOSE:
            return []
        view, keys = self.view, [key for key in super().game_keys() if not isinstance(key.move, Use)]
        if not keys:
            return [self.skip_key("Skip ahead" if view.playing else "Skip to the end")]
        if view.drawn or (view.dice and view.my_move):
            safest = "keep the better" if view.drawn else "the better die"
        else:
            safest = "stand"
            if view.me.tokens:
                refusal = view.refusal(Use(view.me.tokens[0]) if view.used else Stand())
                keys.append(Key("t", "Token", self._open_tokens, refusal, button=True, answers=True))
        # While the table is busy, Space skips.
        if view.my_move and not self.model.busy:
            keys.append(self.move_key("space", safest, view.safe_move(), button=False))
        return keys

    def seat_mark(self, seat: int) -> str:
        return "×" if self.choice and self.choice.target == seat else ""

    def seat_action(self, seat: int) -> Action | None:
        return partial(self._aim_at, seat) if self.choice else None

    def _open_tokens(self) -> None:
        plays, advised = self.plays, self._advised
        first = min(plays, key=lambda use: bool(plays[use].refusal))
        self.choose(advised.use if advised and advised.question == self.model.question else first)

    def choose(self, use: Use | None) -> None:
        self._choice = TokenChoice(self.model.question, use) if use else None
        self.redraw()

    def choose_token(self, token: Token) -> None:
        view = self.view
        if view.my_move and view.phase is Phase.MOVE and token in view.me.tokens:
            self.choose(self.uses(token)[0])

    def _aim_at(self, seat: int) -> None:
        if self.choice and (use := Use(self.choice.token, seat)) in self.plays:
            self.choose(use)

    def _next_token(self, use: Use, by: int) -> None:
        held = self.view.me.tokens
        self.choose_token(held[(held.index(use.token) + by) % len(held)])

    def _next_rival(self, use: Use, by: int) -> None:
        uses = self.uses(use.token)
        self.choose(uses[(uses.index(use) + by) % len(uses)])

    def dialog_keys(self) -> list[Key] | None:
        if not (use := self.choice):
            return None
        keys = [self.move_key("enter", "Play it", use)]
        if len(self.view.me.tokens) > 1:
            keys.append(Key("down", "Next token", partial(self._next_token, use, 1), button=True))
            keys += [Key("up", "", partial(self._next_token, use, -1)), Key("t", "", partial(self._next_token, use, 1))]
        if len(self.uses(use.token)) > 1:
            keys.append(Key("right", "Next rival", partial(self._next_rival, use, 1), button=True))
            keys.append(Key("left", "", partial(self._next_rival, use, -1)))
        return [*keys, Key("escape", "Cancel", partial(self.choose, None), button=True)]

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Use):
            self._advised = TokenChoice(self.model.question, move)
        elif isinstance(move, Choose) and self.choosing:
            self._redraft(self.choosing._replace(ticked=move.tokens))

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

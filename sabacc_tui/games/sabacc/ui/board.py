"""The card game's board: its keys, its words and its pace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events as keyboard
from textual.reactive import var

from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.engine.bout import Event, Status
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.odds import Odds, draw_odds
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import ARRAY, Card
from sabacc_tui.games.sabacc.rules.steps import Bet, Call, Check, Draw, Fold, Raise, See, Stand, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.faces import short_name
from sabacc_tui.games.sabacc.ui.moments import hand_moments
from sabacc_tui.games.sabacc.ui.wager import Wager
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import percent
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.cardkit.seats import pot_moments
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key


class CardBoard(Board[HandView]):
    SHORTCUTS = ("b", "p")

    cursor = var(0)
    pat = var(False)
    _wager: Wager | None = None
    _advised: tuple[object, int] = (None, 0)
    _odds: tuple[HandView | None, list[Odds]] = (None, [])

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self._stand_pat, init=False)

    @property
    def active(self) -> int:
        """The Active Card's place in the hand."""
        return min(self.cursor, len(self.view.cards) - 1)

    @property
    def active_card(self) -> Card | None:
        return self.view.cards[self.active] if self.view.cards and self.view.playing else None

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    @property
    def shows_odds(self) -> bool:
        return cantina(self).settings.odds

    @property
    def odds(self) -> list[Odds]:
        view = self.view
        if view is not self._odds[0]:
            settled = view.playing and view.phase not in (Phase.ANTE, Phase.DEAL, Phase.SHOWDOWN)
            self._odds = view, draw_odds(view) if settled else []
        return self._odds[1] if self.shows_odds else []

    @property
    def odds_in_hand(self) -> list[Odds]:
        """Those of drawing, and of switching the Active Card."""
        card = self.active_card
        return [odds for odds in self.odds if odds.move == Draw() or (card and odds.move == Switch(card))]

    def pick(self, place: int) -> None:
        self.cursor = place % max(len(self.view.cards), 1)

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Switch):
            self.pick(self.view.cards.index(move.card))
        elif isinstance(move, Bet | Raise):
            self._advised = self.model.question, move.amount

    def key_for(self, move: Move) -> Pointer:
        if isinstance(move, Bet | Raise):
            if not self.wager:
                return Pointer("b", "place a bet")
            if self.wager.amount != move.amount:
                over = self.wager.amount - move.amount
                key = "right" if over < 0 else "down" if over >= 15 else "left"
                return Pointer(key, f"bring it {'up' if over < 0 else 'down'} to {move.amount}")
            return Pointer("enter")
        if isinstance(move, Switch) and self.active_card != move.card:
            key = "left" if self.view.cards.index(move.card) < self.active else "right"
            return Pointer(key, f"make the {short_name(move.card)} your Active Card")
        return super().key_for(move)

    def watch_cursor(self) -> None:
        self.model.mutate_reactive(type(self.model).frame)

    def status(self) -> str:
        view = self.view
        turn = [f"Turn {view.turn}"] if view.turn and not view.result else []
        phase = "Hand over" if view.result else view.phase.value
        return " · ".join([f"Hand {view.setup.hand}", *turn, phase, f"Ante {view.ante:,}"])

    def prompt(self) -> Sequence[Span]:
        view = self.view
        if wager := self.wager:
            return wager.prompt()
        if view.phase is Phase.BETTING:
            words = f"It costs {view.to_see:,} to stay in." if view.to_see else "Nobody has bet, so checking is free."
            return [("▸ Your bet. ", "accent bold"), (words, "text")]
        if view.refusal(Call()):
            words = f"Get near 23 or -23 without going over. Calls open on turn {view.rules.call_turn}."
        else:
            words = "Call to end the hand" + (", after one more shift roll." if view.rules.shift_on else ".")
        return [("▸ Your draw. ", "accent bold"), (words, "text")]

    def game_keys(self) -> list[Key]:
        view, card = self.view, self.active_card
        if not view.playing or self.showing_down:
            waiting = "Skip to the result" if view.phase is not Phase.ANTE else ""
            return [Key("space", waiting, self.model.skip, button=bool(waiting), answers=True)]
        betting = view.phase in (Phase.ANTE, Phase.DEAL, Phase.BETTING)
        see = f"See {view.to_see:,}" + (", all in" if view.to_see == view.stack else "") if view.to_see else "See"
        bet = "Raise" if view.to_see else "Place Bet"
        free, no_bet = self._free_move(), view.refusal(view.wager(CHIP))

        def key(name: str, label: str, move: Move, shown: bool) -> Key:
            risk = next((f"bombs {percent(odds.bomb)}" for odds in self.odds if odds.move == move), "")
            return replace(self.move_key(name, label if shown else "", move, button=shown), detail=risk)

        return [
            key("k", "Check", Check(), betting),
            key("e", see, See(), betting),
            Key("b", bet if betting else "", self._place_bet, no_bet, button=betting, answers=True),
            key("f", "Fold", Fold(), betting),
            key("d", "Draw", Draw(), not betting),
            key("s", "Stand", Stand(), not betting),
            *([key("w", f"Switch {short_name(card)}", Switch(card), not betting)] if card else []),
            key("c", "Call", Call(), not betting),
            self.move_key("space", "" if view.refusal(free) else str(free), free, button=False),
            Key("left", "card", partial(self.pick, self.active - 1)),
            Key("right", "card", partial(self.pick, self.active + 1)),
            Key("p", "stop pat" if self.pat else "stand pat", self._toggle_pat, self._pat_refusal()),
        ]

    def _free_move(self) -> Move:
        return Check() if self.view.phase is Phase.BETTING else Stand()

    def paint_beside_buttons(self, canvas: Canvas) -> None:
        if not self.wager:
            canvas.write(1 if canvas.width > 25 else 0, 0, *self.array_tracker())

    def array_tracker(self) -> list[Span]:
        if not (self.view.playing and self.view.cards) or self.showing_down:
            return []
        values, spans = {card.value for card in self.view.cards}, [("Array", "muted")]
        for value in ARRAY:
            box, ink = ("[x]", "shift bold") if value in values else ("[ ]", "muted")
            spans.append((f" {box}{value or 'Idiot'}", ink))
        return spans

    @property
    def wager(self) -> Wager | None:
        """The bet being placed. It lapses with the question that it was for."""
        live = self._wager and self.model.question is not None and self._wager.view.log == self.view.log
        return self._wager if live else None

    def _place_bet(self) -> None:
        self._wager = Wager(self.view)
        if self._advised[0] == self.model.question:
            self._wager.set(self._advised[1])

    def _cancel_bet(self) -> None:
        self._wager = None

    def dialog_keys(self) -> list[Key] | None:
        return self.wager.offered(self.move_key, self._cancel_bet, self.narrow) if self.wager else None

    def typed(self, event: keyboard.Key) -> None:
        if self.wager:
            self.wager.type(event.key)

    def _pat_refusal(self) -> str | None:
        view = self.view
        if view.my_move and view.to_see:
            return view.refusal(Check())
        return "You can call now. Call, or stand to play on." if view.my_move and not view.refusal(Call()) else None

    def _toggle_pat(self) -> None:
        self.pat = not self.pat
        self._stand_pat()

    def _stand_pat(self) -> None:
        asked = self.model.question is not None
        if isinstance(self.frame.event, events.Shifted) or not self.view.playing or (asked and self._pat_refusal()):
            self.pat = False
        elif self.pat and asked:
            self.model.play(self._free_move())

    def timing(self, frame: Frame) -> Timing:
        timing, view = _timing(frame), frame.view
        idle = self.pat or (isinstance(view, HandView) and view.seat and view.places[view.seat].status is Status.FOLDED)
        worth_watching = isinstance(frame.event, events.Shifted | events.Shown | Awarded)
        return Timing(timing.before / 2, timing.motion / 2, timing.after / 2) if idle and not worth_watching else timing

    def ink(self, event: Event) -> str:
        match event:
            case events.Shifted() | events.Rolled(shift=True):
                return "shift"
            case Awarded() | events.Moved(move=Bet() | Raise() | Call()):
                return "accent"
            case events.Fined():
                return "bad"
        return "text"


def _timing(frame: Frame) -> Timing:
    me = frame.view.seat
    match frame.event:
        case Anted():
            return Timing(motion=0.3)
        case events.Dealt(seat):
            opening = isinstance(frame.view, HandView) and frame.view.phase is Phase.DEAL
            return Timing(motion=0.09 if opening else 0.3 if seat == me else 0.16)
        case events.Moved(seat, move, paid):
            thinking = 0 if seat == me else 0.16 if isinstance(move, Check | Stand | Draw | Switch) else 0.35
            return Timing(before=thinking, motion=0.2 if paid else 0, after=0.8 if isinstance(move, Call) else 0)
        case events.Rolled(shift=shift, any_time=any_time):
            return Timing() if any_time and not shift else Timing(before=0.25, motion=0.4, after=0.35)
        case events.Shifted():
            return Timing(motion=1.1, after=0.5)
        case events.Shown(cards=cards) as shown:
            moments = hand_moments(frame, shown)
            return Timing(motion=min(0.2 * len(cards), 1), after=0.3 if moments else 0.75, moments=moments)
        case Awarded() as award:
            moments = pot_moments(frame, award)
            return Timing(before=0.5, moments=moments) if moments else Timing(before=0.3, motion=0.7, after=0.1)
        case events.Fined() | events.Refunded():
            return Timing(motion=0.45)
        case events.HouseCalled() | events.Reshuffled():
            return Timing(after=0.4)
    return Timing()

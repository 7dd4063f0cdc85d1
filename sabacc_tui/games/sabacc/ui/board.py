"""The card game's board: its keys, its words and its pace."""

from collections.abc import Sequence
from dataclasses import replace

from textual.reactive import var

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Check, Moved, Stand
from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.engine.bout import Event, Status
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.odds import Odds, draw_odds
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import ARRAY, Card
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.faces import short_name
from sabacc_tui.games.sabacc.ui.moments import hand_moments
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import percent
from sabacc_tui.ui.cardkit.board import BettingBoard, usual_timing
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key


class CardBoard(BettingBoard[HandView]):
    SHORTCUTS = ("b", "p")

    pat = var(False)
    _odds: tuple[HandView | None, list[Odds]] = (None, [])

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self._stand_pat, init=False)
        self.watch(self.model, "frame", self._leave_the_field, init=False)

    @property
    def held(self) -> int:
        return len(self.view.cards)

    @property
    def active_card(self) -> Card | None:
        return self.view.cards[self.active] if self.view.cards and self.view.playing else None

    @property
    def showing_down(self) -> bool:
        return self.coming.phase is Phase.SHOWDOWN

    @property
    def redealing(self) -> bool:
        """From when a redeal takes the cards away until the last new one has come."""
        latest = (event for event in reversed(self.coming.log) if not isinstance(event, Dealt))
        return isinstance(next(latest, None), events.Redealt) and bool(self.moving or self.frame.event)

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

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Switch | Lock):
            self.pick(self._place_of(move.card))
        super().take_advice(move)

    def key_for(self, move: Move) -> Pointer:
        if isinstance(move, Switch | Lock) and self.active_card != move.card:
            return self.point_at(self._place_of(move.card), short_name(move.card))
        return super().key_for(move)

    def _place_of(self, card: Card) -> int:
        return self.view.cards.index(card, len(self.view.my_field))

    def free_move(self) -> Move:
        return Pass() if self.view.phase is Phase.LOCK else super().free_move()

    def status(self) -> str:
        view = self.view
        turn = [f"Turn {view.turn}"] if view.turn and not view.result else []
        phase = "Hand over" if view.result else view.phase.value
        return " · ".join([f"Hand {view.setup.hand}", *turn, phase, self.ante])

    def card_prompt(self) -> Sequence[Span]:
        view = self.view
        if view.phase is Phase.LOCK:
            words = "A locked card is safe from shifts, but face up and can't be switched."
            return [("▸ Lock? ", "accent bold"), (words, "text")]
        if view.refusal(Call()):
            words = f"Get near 23 or -23 without going over. Calls open on turn {view.rules.call_turn}."
        else:
            words = "Call to end the hand" + (", after one more shift roll." if view.rules.shift_on else ".")
            if last := view.turn == view.rules.max_turns:
                words = "The hand ends this turn, called or not."
            if view.rules.call_penalty:
                words += f" {'A lost call' if last else 'Losing'} costs {view.penalty:,}."
        return [("▸ Your draw. ", "accent bold"), (words, "text")]

    def tip(self) -> tuple[str, str] | None:
        view = self.view
        if view.phase is not Phase.LOCK or (view.setup.hand, view.turn) != (1, 1):
            return None
        return (
            "The interference field: you may lock one card a turn.",
            "No shift can touch a locked card, but all can see it and you can't switch it. Lock a hand that you like.",
        )

    def game_keys(self) -> list[Key]:
        view, card = self.view, self.active_card
        if not view.playing or self.showing_down:
            waiting = "Skip to the result" if view.phase is not Phase.ANTE else ""
            return [Key("space", waiting, self.model.skip, button=bool(waiting), answers=True)]
        betting = view.phase in (Phase.ANTE, Phase.DEAL, Phase.BETTING)
        risks = {odds.move: odds.bomb for odds in self.odds}

        def key(name: str, label: str, move: Move, shown: bool) -> Key:
            plain = self.move_key(name, label if shown else "", move, button=shown)
            return replace(plain, detail=f"bombs {percent(risks[move])}") if shown and move in risks else plain

        locking = view.phase is Phase.LOCK
        drawing = not (betting or locking)
        keys = [
            *self.betting_keys(shown=betting),
            key("d", "Draw", Draw(), drawing),
            key("s", "Stand", Stand(), drawing),
        ]
        if card:
            keys.append(key("w", f"Switch {short_name(card)}", Switch(card), drawing))
        keys.append(key("c", "Call", Call(), drawing))
        if card and view.rules.field:
            keys.append(key("l", f"Lock {short_name(card)}", Lock(card), locking))
        space, *arrows = self.space_and_arrows()
        if locking:
            space = key("space", "Lock nothing", Pass(), shown=True)
        return [
            *keys,
            space,
            *arrows,
            Key("p", "stop pat" if self.pat else "stand pat", self._toggle_pat, self._pat_refusal()),
        ]

    def paint_beside_buttons(self, canvas: Canvas) -> None:
        if not self.wager:
            canvas.write(1 if canvas.width > 25 else 0, 0, *self.array_tracker())

    def array_tracker(self) -> list[Span]:
        """Nothing for a hand that has too many cards ever to be one."""
        if not (self.view.playing and 0 < self.held <= len(ARRAY)) or self.showing_down:
            return []
        values, spans = {card.value for card in self.view.cards}, [("Array", "muted")]
        for value in ARRAY:
            box, ink = ("[x]", "shift bold") if value in values else ("[ ]", "muted")
            spans.append((f" {box}{value or 'Idiot'}", ink))
        return spans

    def _pat_refusal(self) -> str | None:
        view = self.view
        if view.my_move and view.to_see:
            return view.refusal(Check())
        return "You can call now. Call, or stand." if view.my_move and not view.refusal(Call()) else None

    def _toggle_pat(self) -> None:
        self.pat = not self.pat
        self._stand_pat()

    def _leave_the_field(self) -> None:
        """A locked card can't be moved, so the next one becomes the Active Card."""
        if isinstance(event := self.frame.event, events.Locked) and event.seat == self.view.seat and self.view.loose:
            self.cursor = len(self.view.my_field)

    def _stand_pat(self) -> None:
        asked = self.model.question is not None
        if (
            isinstance(self.frame.event, events.Shifted | events.Redealt)
            or not self.view.playing
            or (asked and self._pat_refusal())
        ):
            self.pat = False
        elif self.pat and asked:
            self.model.play(self.free_move())

    def timing(self, frame: Frame) -> Timing:
        timing, view = _timing(frame), frame.view
        idle = self.pat or (isinstance(view, HandView) and view.seat and view.places[view.seat].status is Status.FOLDED)
        worth_watching = isinstance(frame.event, events.Shifted | events.Redealt | events.Shown | Awarded)
        return Timing(timing.before / 2, timing.motion / 2, timing.after / 2) if idle and not worth_watching else timing

    def ink(self, event: Event) -> str:
        match event:
            case events.Shifted() | events.Redealt() | events.Locked() | events.Rolled(shift=True):
                return "shift"
            case Moved(move=Call()):
                return "accent"
            case events.Fined():
                return "bad"
        return super().ink(event)


def _timing(frame: Frame) -> Timing:
    match frame.event:
        case Dealt() if isinstance(frame.view, HandView) and frame.view.phase is Phase.DEAL:
            return Timing(motion=0.09)
        case Moved(seat, Call()):
            return Timing(before=0 if seat == frame.view.seat else 0.35, after=0.8)
        case events.Rolled(shift=shift, any_time=any_time):
            return Timing() if any_time and not shift else Timing(before=0.25, motion=0.4, after=0.35)
        case events.Shifted():
            return Timing(motion=1.1, after=0.5)
        case events.Shown(cards=cards) as shown:
            moments = hand_moments(frame, shown)
            return Timing(motion=min(0.2 * len(cards), 1), after=0.3 if moments else 0.75, moments=moments)
        case events.Fined():
            return Timing(motion=0.45)
        case events.Redealt():
            return Timing(motion=0.7)
        case events.HouseCalled() | events.Locked() | events.Held():
            return Timing(after=0.4)
    return usual_timing(frame)

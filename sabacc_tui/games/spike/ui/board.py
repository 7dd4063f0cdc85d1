"""Spike's board: its keys, its words and its pace."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.bout import Event, Status
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.odds import Count, Odds, count_cards, move_odds
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.cards import Card
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import ROUNDS, Phase, SpikeView
from sabacc_tui.games.spike.ui.moments import hand_moments
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import percent, signed
from sabacc_tui.ui.cardkit.board import BettingBoard, usual_timing
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.board import Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key

CHART = "Ranks"


class _Figures(NamedTuple):
    view: SpikeView
    counted: Count
    odds: Mapping[Move, Odds]


def _has_a_move_to_come(view: SpikeView) -> bool:
    if not (view.playing and view.round and view.cards and view.discards) or view.result:
        return False
    return sum(isinstance(event, events.Played) and event.seat == view.seat for event in view.log) < ROUNDS


class SpikeBoard(BettingBoard[SpikeView]):
    _figured: _Figures | None = None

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
    def _figures(self) -> _Figures:
        view = self.view
        if not self._figured or self._figured.view is not view:
            odds = move_odds(view) if _has_a_move_to_come(view) else []
            self._figured = _Figures(view, count_cards(view), {each.move: each for each in odds})
        return self._figured

    @property
    def count(self) -> Count:
        return self._figures.counted

    @property
    def odds(self) -> Mapping[Move, Odds]:
        return self._figures.odds if self.shows_odds else {}

    def take_advice(self, move: Move) -> None:
        if isinstance(move, Discarding):
            self.pick(self.view.cards.index(move.card))
        super().take_advice(move)

    def key_for(self, move: Move) -> Pointer:
        if isinstance(move, Discarding) and self.active_card != move.card:
            return self.point_at(self.view.cards.index(move.card), move.card.label)
        return super().key_for(move)

    def status(self) -> str:
        view = self.view
        rounds = [f"Round {view.round}/{ROUNDS}"] if view.round and not view.result else []
        phase = "Hand over" if view.result else view.phase.value
        if self.narrow and rounds:
            # A phone's top line has room for one part.
            return f"Round {view.round}"
        return " · ".join([f"Hand {view.setup.hand}", *rounds, phase, self.ante])

    def card_prompt(self) -> Sequence[Span]:
        view = self.view
        if view.fee:
            words = f"Aim for 0. Any move but standing costs {view.fee:,}."
        else:
            words = "Get as near to 0 as you can. Only Swap takes the discard."
        return [("▸ Last round. " if view.round == ROUNDS else "▸ Your move. ", "accent bold"), (words, "text")]

    def game_keys(self) -> list[Key]:
        view = self.view
        if not view.playing or self.showing_down:
            waiting = "Skip to the result" if view.phase is not Phase.ANTE else ""
            return [Key("space", waiting, self.model.skip, button=bool(waiting), answers=True), self._chart_key()]
        betting = view.betting or (view.phase is Phase.DICE and (view.rules.dice_first or view.round == ROUNDS))
        keys = [self._card_key("g", "Gain", Gain())]
        if (card := self.active_card) and view.discards:
            keys.append(self._card_key("x", f"Replace {card.label}", Replace(card)))
            keys.append(self._card_key("w", f"Swap {card.label} for {view.discards[-1].label}", Swap(card)))
        keys.append(self._card_key("s", "Stand", Stand()))
        if betting:
            keys = [replace(key, label="", button=False) for key in keys]
        return [*self.betting_keys(shown=betting), *keys, *self.space_and_arrows(), self._chart_key()]

    def _card_key(self, key: str, label: str, move: Move) -> Key:
        detail = ""
        if odds := self.odds.get(move):
            detail = f"zero {percent(odds.zero)}" if odds.draws else f"total {signed(sum(odds.kept))}"
        return replace(self.move_key(key, label, move), detail=detail)

    def result_keys(self) -> list[Key]:
        return [self._chart_key()]

    def _chart_key(self) -> Key:
        return Key("c", "table" if self.tab == CHART else "ranks", self._toggle_chart)

    def _toggle_chart(self) -> None:
        self.tab = "Table" if self.tab == CHART else CHART
        self.model.mutate_reactive(type(self.model).frame)

    def timing(self, frame: Frame) -> Timing:
        timing, view = self._timing(frame), frame.view
        assert isinstance(view, SpikeView)
        if view.seat and view.places[view.seat].status is Status.FOLDED and view.phase is not Phase.SHOWDOWN:
            return Timing(timing.before / 2, timing.motion / 2, timing.after / 2)
        return timing

    def _timing(self, frame: Frame) -> Timing:
        match frame.event:
            case Dealt() if isinstance(frame.view, SpikeView) and frame.view.phase is not Phase.CARDS:
                return Timing(motion=0.09)
            case events.TurnedUp():
                return Timing(before=0.15, after=0.15)
            case events.Played(seat, Discarding()):
                # The discard is news to everybody, so it gets time to be read.
                mine = seat == frame.view.seat
                return Timing(before=0 if mine else 0.25, motion=0.35, after=0 if mine else 0.2)
            case events.Rolled() as roll:
                return Timing(before=0.25, motion=0.55, after=0.7 if roll.double else 0.35)
            case events.Shifted():
                return Timing(motion=1, after=0.2)
            case events.Shown(cards=cards) as shown:
                moments = hand_moments(frame, shown)
                return Timing(motion=0.2 * len(cards), after=0.3 if moments else 0.75, moments=moments)
            case events.DrewBlind():
                return Timing(before=0.3, motion=0.5, after=0.8)
        return usual_timing(frame)

    def in_brief(self, event: Event) -> str:
        return "Every hand is discarded, and dealt anew." if isinstance(event, events.Shifted) else ""

    def ink(self, event: Event) -> str:
        if isinstance(event, events.Shifted) or (isinstance(event, events.Rolled) and event.double):
            return "shift"
        return super().ink(event)

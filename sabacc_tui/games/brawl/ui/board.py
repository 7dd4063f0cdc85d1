"""The brawl's board: its cursor, its words and its pace."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.fight import GAWKERS, rival
from sabacc_tui.games.brawl.rules.squares import Square, at
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.games.brawl.ui.keys import order_keys
from sabacc_tui.games.brawl.ui.orders import Orders
from sabacc_tui.games.brawl.ui.pointing import next_key
from sabacc_tui.table.frames import Frame, NewHand
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Span, fit
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.timing import Timing
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of


class BrawlBoard(Board[BrawlView]):
    SHORTCUTS = ("a",)
    AGAIN = "Rematch"
    HOLDS_CARDS = TELLS_WINNINGS = False

    by_hand = False
    scrolled = 0
    _orders: tuple[object, Orders] | None = None
    _keys: tuple[object, list[Key]] = (None, [])

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self._end_if_won)

    def _end_if_won(self) -> None:
        """The rules ask for the rest of an activation even after the last enemy falls. Only a blow could matter."""
        if self.view.fight.decided and (orders := self.orders) and orders.activation and not orders.targets:
            self.model.play(orders.ending)

    @property
    def mine(self) -> int:
        """The side that is drawn as the viewer's own. Friends at one keyboard keep theirs."""
        return self.model.voice.you or 1

    @property
    def orders(self) -> Orders | None:
        if self.model.question is None or not self.view.my_move:
            return None
        if not self._orders or self._orders[0] != self.model.question:
            # At a shared keyboard the cursor must not give away a secret pick.
            cursor = self.cursor if self._orders and not self.view.secret else self._middle
            self._orders = self.model.question, Orders(self.view, cursor)
        return self._orders[1]

    @property
    def _middle(self) -> Square:
        ground = self.view.fight.ground
        return at(ground.width // 2, ground.height // 2)

    @property
    def cursor(self) -> Square:
        return self._orders[1].cursor if self._orders else self._middle

    @property
    def pointing(self) -> bool:
        orders = self.orders
        return bool(orders and (orders.activation or (orders.open and (self.view.fight.round or self.by_hand))))

    @property
    def focus_square(self) -> Square:
        """What a map that scrolls must keep in sight."""
        match self.frame.event:
            case events.Walked(path=path):
                return path[-1]
            case events.Attacked(blow):
                return blow.target.square
        return self.cursor

    @property
    def round_began(self) -> events.RoundBegan | None:
        return next((event for event in reversed(self.view.log) if isinstance(event, events.RoundBegan)), None)

    def status(self) -> str:
        fight, voice, mine = self.view.fight, self.model.voice, self.mine
        us, them = (fit(voice.who(seat), 10) for seat in (mine, rival(mine)))
        score = f"{us} {fight.points[mine]} : {fight.points[rival(mine)]} {them}"
        return f"Round {fight.round} · {score}" if fight.round else "Setting up"

    def stakes(self) -> str:
        return f"This brawl is for {f'{self.view.stake:,} credits' if self.view.stake else 'pride'}."

    def prompt(self) -> Sequence[Span]:
        if not (orders := self.orders):
            return []
        who = f"{fit(self.view.voice.names[self.view.seat or 0], 10)}: " if self.model.source.hot_seat else ""
        if orders.activation:
            count = f"{3 - self.view.fight.left} of 2. "
            return [(f"▸ {who}{count}", "accent bold"), *words.preview(orders)]
        quick = not self.view.fight.round and not self.by_hand
        question = f"A drink has flown. {self.stakes()} Ready?" if quick else words.asked(self.view)
        return [(f"▸ {who}", "accent bold"), (question, "text")]

    def game_keys(self) -> list[Key]:
        if self.tab == "Squads":
            return self._scrolling_keys()
        if not (orders := self.orders):
            return []
        state = orders, orders.cursor, orders.activation, orders.spot, orders.choice, self.by_hand
        if self._keys[0] != state:
            self._keys = state, order_keys(self, orders, None if self.by_hand else self._set_up_by_hand)
        return self._keys[1]

    def result_keys(self) -> list[Key]:
        return [self.move_key("enter", "", NewHand(), button=False), *self._scrolling_keys()]

    def _scrolling_keys(self) -> list[Key]:
        scrolling = [Key(key, "scroll", partial(self._scroll, by)) for key, by in (("up", -1), ("down", 1))]
        return scrolling if self.tab == "Squads" else []

    def _scroll(self, by: int) -> None:
        self.scrolled += by

    def _set_up_by_hand(self) -> None:
        self.by_hand = True

    def take_advice(self, move: Move) -> None:
        if self.orders:
            self.orders.follow(move)

    def key_for(self, move: Move) -> Pointer:
        return next_key(self.orders, move) if self.orders else Pointer("enter")

    def hover(self, square: Square) -> None:
        if self.pointing and self.orders and self.orders.cursor != square:
            self.orders.cursor = square
            cantina(self).say("")

    def click(self, square: Square) -> None:
        """A click on the cursor is Enter. One anywhere else only points, so nothing is ordered unseen."""
        if self.pointing and square == self.cursor:
            page_of(self).press(self.game_keys()[0].by_mouse())
        else:
            self.hover(square)

    def click_choice(self, place: int) -> None:
        if self.orders:
            self.orders.choice = place
            page_of(self).press(self.game_keys()[0].by_mouse())

    def timing(self, frame: Frame) -> Timing:
        match frame.event:
            case events.Placed(piece, late):
                return Timing(after=0.3 if late else 0.03 if piece.side == GAWKERS else 0.08)
            case events.RoundBegan():
                return Timing(before=0.4, after=1.4)
            case events.Walked(path=path):
                return Timing(before=0.1, motion=0.045 * len(path))
            case events.Attacked() | events.Bribed() | events.Threw():
                return Timing(before=0.05, motion=0.8)
            case events.Felled() | events.Joined() | events.Blasted() | events.Scored():
                return Timing(motion=0.55)
            case events.Ended():
                return Timing(before=0.9)
        return Timing()

    def ink(self, event: Event) -> str:
        match event:
            case events.RoundBegan() | events.Ended():
                return "accent"
            case events.Felled(fallen) if fallen.scorer:
                return "good" if fallen.scorer == self.mine else "bad"
        return "shift" if isinstance(event, events.Joined | events.Scored) else "text"

"""The brawl's board: its cursor, its words and its pace."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.arena import Arena
from sabacc_tui.games.brawl.rules.confusion import PERKS
from sabacc_tui.games.brawl.rules.fight import GAWKERS, rival
from sabacc_tui.games.brawl.rules.squares import Square, at
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.ui import words
from sabacc_tui.games.brawl.ui.commentary import Commentary, outcome, sums
from sabacc_tui.games.brawl.ui.keys import order_keys
from sabacc_tui.games.brawl.ui.pointing import next_key
from sabacc_tui.games.brawl.words import asked, stakes
from sabacc_tui.storage.settings import SPEEDS
from sabacc_tui.table.frames import Frame, NewHand
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.lessons.screen import LessonScreen
from sabacc_tui.ui.paint.canvas import Span, fit
from sabacc_tui.ui.play.board import Board, Pointer
from sabacc_tui.ui.play.replay import ReplayScreen
from sabacc_tui.ui.play.splash import Splash
from sabacc_tui.ui.play.timing import Moment, Timing, seat_moment
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of


class BrawlBoard(Board[BrawlView]):
    SHORTCUTS = ("a",)
    AGAIN = "Rematch"
    HOLDS_CARDS = TELLS_WINNINGS = False

    by_hand = False
    shows_threats = False
    scrolled = 0
    _orders: tuple[object, Orders] | None = None
    # In a replay nobody is asked anything, but a move can still be pointed at.
    _looking_back: tuple[Frame, Orders] | None = None
    _keys: tuple[object, list[Key]] = (None, [])
    _commentary: tuple[BrawlView, Commentary] | None = None
    # The frame on show when the map was tapped with no cursor on it, and where.
    _looked: tuple[Frame | None, Square] = (None, 0)
    _focus: Square | None = None
    _opened = 0

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self._end_if_won)
        self.watch(self.model, "frame", self._open_with_a_drink)

    def _open_with_a_drink(self) -> None:
        """Shows the thrown drink that opens a brawl, unless it came of trouble at the cards and so has had one."""
        night, page, app = self.night, page_of(self), app_of(self)
        if night.bouts == self._opened:
            return
        self._opened = night.bouts
        fresh = not (night.brawling or self.view.fight.round or self.view.fight.sides[GAWKERS])
        if fresh and app.animated and page.is_active and not isinstance(page, ReplayScreen | LessonScreen):
            thrower, target = (night.player_at(seat) for seat in (rival(self.mine), self.mine))
            app.push_screen(Splash(thrower, target, SPEEDS[app.settings.speed]))

    def _end_if_won(self) -> None:
        """Ends an activation that the rules still ask for after the last enemy falls, unless a blow could matter."""
        if self.view.fight.decided and (orders := self.orders) and orders.activation and not orders.targets:
            self.model.play(orders.ending)

    @property
    def mine(self) -> int:
        """The side that is drawn as the viewer's own. Friends at one keyboard keep theirs."""
        return self.model.voice.you or 1

    @property
    def short(self) -> bool:
        """Whether the players are on the map themselves."""
        return isinstance(venue := self.view.setup.venue, Arena) and venue.short

    def round_name(self, number: int) -> str:
        return f"Round {number} of {self.view.fight.last_round}" if self.short else f"Round {number}"

    @property
    def orders(self) -> Orders | None:
        if self._looking_back and self._looking_back[0] is self.frame and not self.moving:
            return self._looking_back[1]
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
        orders = self._looking_back or self._orders
        return orders[1].cursor if orders else self._middle

    @property
    def pointing(self) -> bool:
        orders = self.orders
        return bool(orders and (orders.activation or (orders.open and (self.view.fight.round or self.by_hand))))

    @property
    def focus_square(self) -> Square:
        """What a map that scrolls must keep in sight."""
        if self.pointing:
            self._focus = self.cursor
        elif self._looked[0] is self.frame:
            self._focus = self._looked[1]
        else:
            match self.moving or self.frame.event:
                case events.Walked(path=path):
                    self._focus = path[-1]
                case events.Attacked(blow):
                    self._focus = blow.target.square
                case events.Joined(piece) | events.Blasted(piece) | events.Placed(piece, late=True):
                    self._focus = piece.square
        return self._middle if self._focus is None else self._focus

    @property
    def commentary(self) -> Commentary:
        if not self._commentary or self._commentary[0] is not self.view:
            self._commentary = self.view, Commentary(self.view, self.model.voice)
        return self._commentary[1]

    @property
    def event_words(self) -> tuple[str, str]:
        """The title and the effect of the round's event."""
        if began := self.commentary.round_began:
            return began.confusion.title, began.effect(self.model.voice)
        if self.short:
            return self.view.fight.ground.map.name, stakes(self.view)
        return self.view.fight.ground.map.name, "Fell figures to score their cost. Most points wins."

    @property
    def event_is_news(self) -> bool:
        """Whether to show the event in full: before the fighting, or while a perk awaits the viewer's first figure."""
        fight, began = self.view.fight, self.commentary.round_began
        if not (began and self.commentary.under_way):
            return True
        return began.confusion in PERKS and fight.favoured == self.view.seat and not fight.first_gone

    def status(self) -> str:
        fight = self.view.fight
        if not fight.round:
            return "Setting up"
        if self.view.result or not fight.phase:
            return self.round_name(fight.round)
        return f"{self.round_name(fight.round)} · {self.model.voice.whose(fight.phase)} move"

    def prompt(self) -> Sequence[Span]:
        if not (orders := self.orders):
            return []
        who = f"{fit(self.view.voice.names[self.view.seat or 0], 10)}: " if self.model.source.hot_seat else ""
        if orders.activation:
            count = f"{3 - self.view.fight.left} of 2. "
            return [(f"▸ {who}{count}", "accent bold"), *words.preview(orders)]
        quick = not self.view.fight.round and not self.by_hand
        question = (
            f"A drink has flown. {stakes(self.view)} Ready?" if quick else asked(self.view, " on a marked square")
        )
        return [(f"▸ {who}", "accent bold"), (question, "text")]

    def game_keys(self) -> list[Key]:
        if self.tab == "Squads":
            return self._scrolling_keys()
        if not (orders := self.orders):
            return []
        state = orders, orders.cursor, orders.activation, orders.spot, orders.choice, self.by_hand, self.narrow
        if self._keys[0] != state:
            by_hand = None if self.by_hand else self._set_up_by_hand
            self._keys = state, order_keys(self, orders, by_hand, self._toggle_threats)
        return self._keys[1]

    def result_keys(self) -> list[Key]:
        return [self.move_key("enter", "", NewHand(), button=False), *self._scrolling_keys()]

    def _scrolling_keys(self) -> list[Key]:
        if self.tab != "Squads":
            return []
        if self.narrow:
            return [
                Key(key, key.title(), partial(self._scroll, by), button=True) for key, by in (("up", -3), ("down", 3))
            ]
        return [Key(key, "scroll", partial(self._scroll, by)) for key, by in (("up", -1), ("down", 1))]

    def _toggle_threats(self) -> None:
        self.shows_threats = not self.shows_threats

    def _scroll(self, by: int) -> None:
        self.scrolled += by

    def _set_up_by_hand(self) -> None:
        self.by_hand = True

    def take_advice(self, move: Move) -> None:
        if isinstance(page_of(self), ReplayScreen) and self.view.my_move:
            self._looking_back = self.frame, Orders(self.view, self._middle)
        if self.orders:
            self.orders.follow(move)

    def key_for(self, move: Move) -> Pointer:
        return next_key(self.orders, move) if self.orders else Pointer("enter")

    def hover(self, square: Square) -> None:
        if self.pointing and self.orders and self.orders.cursor != square:
            self.orders.cursor = square
            app_of(self).say("")

    def click(self, square: Square) -> None:
        """Takes a click: on the cursor it is Enter, and elsewhere it only points, so nothing is ordered unseen."""
        if self.pointing and square == self.cursor and self.model.question:
            page_of(self).press(self.game_keys()[0].by_mouse())
        elif self.pointing:
            self.hover(square)
        else:
            self._looked = self.frame, square
            page_of(self).repaint()

    def point_at(self, square: Square) -> None:
        """Takes a figure that was clicked in a list in hand if it can be, or else points at it."""
        if not (self.pointing and (orders := self.orders)):
            self._looked = self.frame, square
        elif square in self.view.activations and square not in orders.targets:
            orders.choose(square)
        else:
            orders.aim_at(square)

    def click_choice(self, place: int) -> None:
        if self.orders and self.model.question:
            self.orders.choice = place
            page_of(self).press(self.game_keys()[0].by_mouse())

    def timing(self, frame: Frame) -> Timing:
        match frame.event:
            case events.Placed(piece, late):
                if late:
                    return Timing(after=0.3)
                return Timing(after=0.03 if piece.side == GAWKERS else 0.08)
            case events.RoundBegan():
                return Timing(before=0.4, after=1.4)
            case events.Walked(path=path):
                return Timing(before=0.1, motion=(0.09 if self.short else 0.045) * len(path))
            case events.Attacked():
                return Timing(before=0.05, motion=0.55, after=0.4)
            case events.Bribed() | events.Threw():
                return Timing(before=0.05, motion=0.6)
            case events.Felled(fallen) if fallen.piece.figure.leader:
                return Timing(motion=0.9, after=0.6)
            case events.Felled():
                return Timing(motion=0.3, after=0.45)
            case events.Joined() | events.Blasted() | events.Scored():
                return Timing(after=0.55)
            case events.Ended() as ended:
                return Timing(before=0.9, moments=self._closing_moments(frame, ended))
        return Timing()

    def _closing_moments(self, frame: Frame, ended: events.Ended) -> list[Moment]:
        voice = self.model.voice
        if not ended.winner:
            return []
        if voice.you == rival(ended.winner):
            title = "Beaten" if self.short and not ended.knockout else "Floored"
            return [seat_moment(frame, voice.you, title, ended.headline(voice), hurts=True)]
        title = "Knockout!" if ended.knockout else "Victory!"
        return [seat_moment(frame, ended.winner, title, ended.headline(voice), pours=ended.stake)]

    def in_brief(self, event: Event) -> str:
        match event:
            case events.Attacked(blow):
                return f"{blow.attacker.figure.name} → {blow.target.figure.name}: {sums(event)}, {outcome(event)}."
            case events.RoundBegan(number, _, confusion):
                return f"Round {number}: {confusion.title}."
        return ""

    def ink(self, event: Event) -> str:
        match event:
            case events.RoundBegan() | events.Ended():
                return "accent"
            case events.Felled(fallen) if fallen.piece.figure.leader:
                return "accent"
            case events.Felled(fallen) if fallen.scorer:
                return "good" if fallen.scorer == self.mine else "bad"
        return "shift" if isinstance(event, events.Joined | events.Scored) else "text"

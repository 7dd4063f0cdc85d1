"""The table screen when it is shared: the clock, the talk, and coming and going."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.timer import Timer

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.dialogs import Dialogs
from sabacc_tui.server.identity import Identity
from sabacc_tui.server.screens.chat_log import chat_line, with_earlier_chat
from sabacc_tui.server.screens.gathering import Gathering
from sabacc_tui.server.screens.invite import Invite
from sabacc_tui.server.screens.rematch import SharedClosing
from sabacc_tui.server.table_dialogs import ask_to_leave, option_items, show_company
from sabacc_tui.server.turn_alert import TurnAlert
from sabacc_tui.table.chat import REMARK_LENGTH, Remark
from sabacc_tui.table.frames import EndNight, Frame, NewHand
from sabacc_tui.table.sharing import SharedClient
from sabacc_tui.table.turn_clock import WARNING_SECONDS
from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.paint.canvas import Action, Canvas, Span, fit
from sabacc_tui.ui.play.menu import TableMenu
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.form import TextBox
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Painted

CLOCK_CELLS = 6
NOTICE_SECONDS = 20


class Say(Painted):
    PAPER = "accent"

    def paint(self, canvas: Canvas) -> None:
        canvas.put(1, 0, "Say", "background bold")


@dataclass(frozen=True, slots=True)
class TableLinks:
    """What a shared table's screen needs of the server."""

    dialogs: Dialogs
    alert: TurnAlert
    identity: Identity
    invitations: list[str]
    rematch: Action
    # The player's time zone, at a table whose chat is told with its times.
    zone: str | None = None


class SharedMenu(TableMenu):
    def __init__(self, model: TableModel, client: SharedClient, links: TableLinks) -> None:
        super().__init__(model)
        self.client, self.identity, self.invitations = client, links.identity, links.invitations
        self.dialogs = links.dialogs
        self.rematch = Key("r", "Rematch", links.rematch, button=True)
        self.more_items: Callable[[], list[Item]] = list

    def show(self) -> None:
        app, night = self.app, self.model.frame.night
        items = [*self.usual_items(), Item("Invite", self.invite), Item("Ways in", self.identity.show_menu)]
        items.insert(1, Item("Players and watchers", partial(show_company, self.dialogs, self.client)))
        if night.me and night.room and night.moderator:
            items[1:1] = [Item("To the lobby, and keep the seat", app.go_home), *self.more_items()]
            items += [
                *option_items(self.dialogs, self.client, night),
                Item("Sit out", self.client.sit_out),
                Item("End Night", self.ask_to_end, refusal=night.refusal(EndNight())),
                Item("Leave the table", self.ask_to_leave),
                Item("Quit, and keep the seat", app.exit),
            ]
        else:
            items += [Item("Back to the lobby", app.go_home), Item("Quit", app.exit)]
        app.ask(f"Table code {night.room.code}" if night.room and night.room.private else night.name, "", items)

    def invite(self) -> None:
        self.app.push_screen(Invite(self.model.frame.night.name, self.invitations))

    def close_night(self) -> None:
        self.ending = False
        self.app.push_screen(SharedClosing(self.model.standings, self.rematch))

    def end_night(self) -> None:
        # The opener may be ready for the next hand, or sitting out, and so have no question to answer.
        self.ending = True
        self.client.play(EndNight(), None)

    def ask_to_leave(self) -> None:
        ask_to_leave(self.dialogs, self.model.frame.night, self._leave)

    def _leave(self) -> None:
        self.client.leave()
        self.app.go_home()


class SharedTable(TableScreen):
    DEFAULT_CSS = """
    SharedTable {
        Gathering { height: 1fr; max-width: 170; display: none; }
        &.-gathering { Gathering { display: block; } #room { display: none; } }
        #talk { layer: talk; dock: bottom; height: 1; display: none; }
        Say { width: 5; }
    }
    """
    table_menu: SharedMenu
    AUTO_FOCUS = ""
    # Taken before the next key is routed, because a slow link delivers a whole line at once.
    BINDINGS = [Binding("slash", "speak", priority=True)]

    def __init__(self, client: SharedClient, links: TableLinks) -> None:
        super().__init__(client, resumed=False)
        self.client, self._alert = client, links.alert
        self.table_menu = SharedMenu(self.model, client, links)
        lines = with_earlier_chat(self.model.lines, self.model.frame, client.earlier_chat, links.zone)
        self.model.lines.clear()
        self.model.lines.extend(lines)
        self._line = TextBox(limit=REMARK_LENGTH)
        self._chat = Horizontal(Say(), self._line, id="talk")
        self._gathering = Gathering(self)
        self.set_class(self.gathering, "-gathering")
        self._latest = next((Remark(line.speaker, line.words) for line in reversed(client.earlier_chat)), None)
        self._tick: Timer | None = None

    @property
    def has_aside(self) -> bool:
        return True

    def body(self) -> ComposeResult:
        for widget in super().body():
            yield widget
            if widget.id == "room":
                yield self._gathering
        yield self._chat

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        if why := self.client.dismissed:
            self.client.dismissed = ""
            app = app_of(self)
            app.go_home()
            app.ask("Back in the lobby", why)
            return
        if self._latest and not self._latest.speaker and before.question not in (None, frame.question):
            # The house's news is stale once the player has moved.
            self._latest = None
        while self.client.remarks:
            self._latest = self.client.remarks.popleft()
            self.model.lines.append(chat_line(*self._latest))
        self.set_class(self.gathering, "-gathering")
        if not self._tick:
            self._tick_clock()
        if app_of(self).settings.bell:
            self._alert.follow(frame)
        else:
            self._alert.clear()
        super().frame_changed(before, frame)

    def show_notice(self, title: str, words: str) -> None:
        """Shows the notice for a while, with no key to press, because the clock may be running."""
        self.client.tell(f"{title}: {words}")
        self.speak(title, words)
        self.set_timer(NOTICE_SECONDS, partial(self._drop_notice, self.speech))

    def _drop_notice(self, notice: tuple[str, str] | None) -> None:
        if self.speech is notice:
            self.speech = None
            self._arrange()
            self.repaint()

    def _tick_clock(self) -> None:
        running = self.client.seconds_left()
        self._tick = self.set_timer(min(running.values()) % 1 or 1, self._tick_clock) if running else None
        self.repaint_badges()

    def badges(self) -> list[Span]:
        clock = self.clock_badge()
        # On a phone, the clock and the talk need the room.
        if self.client.watchers and not (app_of(self).narrow and (clock or self._latest)):
            return [*clock, (f"{self.client.watchers} watching  ", "muted")]
        return clock

    def clock_badge(self) -> list[Span]:
        room, left = self.model.frame.night.room, self.client.seconds_left()
        if not (left and room and room.clock):
            return []
        mine = self.client.player in left
        seconds = ceil(left[self.client.player or ""] if mine else min(left.values()))
        lit, ink = ceil(seconds / room.clock * CLOCK_CELLS), "bad" if seconds <= WARNING_SECONDS else "accent"
        ink = f"{ink} bold" if mine else "muted"
        return [("■" * lit, ink), ("·" * (CLOCK_CELLS - lit), "muted"), (f"{seconds:>3}s  ", ink)]

    def aside(self) -> list[Span]:
        room = self.model.frame.night.room
        speaker, words = self._latest or ("", "")
        if self.gathering:
            # Once play begins it is only in the menu, so that a picture of a hand lets no stranger in.
            speaker, words = "", f"Table code {room.code}" if room and room.private else ""
        return (
            [(f"{fit(speaker, self.app.size.width // 3)}: ", "shift bold"), (words, "text")]
            if speaker
            else [(words, "muted")]
        )

    def prompt(self) -> Sequence[Span]:
        night = self.model.frame.night
        if self._chat.display:
            return [("Enter sends it to the table, and Escape drops it.", "muted")]
        if night.ended:
            return super().prompt()
        if not night.me:
            return [("You are watching. ", "accent bold"), *super().prompt()]
        if night.me.away:
            return [("You are sitting out. ", "accent bold"), (night.format.sitting_out_words(night), "text")]
        if not night.between and night.me.id not in night.sitting:
            later = f"You are in from the next {GAMES[night.game].bout}. "
            return [("You watch the brawl. " if night.brawling else later, "accent bold"), *super().prompt()]
        if self.gathering and night.room and self.model.question is not None:
            if any(one.id not in night.asked for one in night.seated if one.here and not one.bot):
                return [("Someone is ready to play. ", "accent bold"), ("Press Start to be dealt in.", "text")]
            way = f"with the code {night.room.code}" if night.room.private else "from the lobby"
            return [(f"Friends can join {way}. ", "accent bold"), ("Start when you are ready.", "text")]
        return super().prompt()

    def offered(self) -> list[Key]:
        if self._chat.display:
            return [
                Key("enter", "Send", self._send, button=True),
                Key("escape", "Cancel", self._close_chat, button=True),
            ]
        keys = super().offered()
        if self.gathering and not self.model.frame.night.ended and not self.board.dialog_keys():
            keys.insert(-2, Key("v", "Invite", self.table_menu.invite, button=True))
        chat = Key("slash", "chat", self.action_speak)
        if self.gathering and app_of(self).narrow:
            chat = replace(chat, label="Chat", button=True)
        return keys if self.board.dialog_keys() else [*keys[:-2], chat, *keys[-2:]]

    def table_keys(self) -> list[Key]:
        night = self.model.frame.night
        if night.ended:
            return [*super().table_keys(), self.table_menu.rematch]
        if not night.me:
            return [Key("q", "Back to the lobby", app_of(self).go_home, button=True), *self.board.result_keys()]
        if night.me.away:
            return [Key("space", "I'm back", self.client.come_back, button=True), self.leaving_key()]
        if not night.between and night.me.id not in night.sitting:
            return [self.leaving_key()]
        if self.model.question is None and night.between and night.me.id not in night.asked:
            return [self.leaving_key(), *self.result_keys()]
        if self.gathering:
            return [
                self.board.move_key("enter", "Start", NewHand()),
                self.board.move_key("n", "", NewHand(), button=False),
                self.leaving_key(),
            ]
        keys = super().table_keys()
        others = [one for one in night.players if not one.bot and one != night.me]
        if not self.client.frames and any(one.id in night.asked for one in others):
            # A person can't be skipped.
            keys = [key for key in keys if key.action != self.model.skip]
        return [*keys, replace(self.leaving_key(), label="")]

    def leaving_key(self) -> Key:
        return Key("q", "leave", self.table_menu.ask_to_leave)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "speak" or any(key.key == "slash" for key in self.offered())

    def action_speak(self) -> None:
        self._chat.display = True
        self.set_focus(self._line, scroll_visible=False)
        self.repaint()

    def _close_chat(self) -> None:
        self._chat.display, self._line.value = False, ""
        self.set_focus(None)

    def _send(self) -> None:
        try:
            self.client.say(self._line.value)
        except Illegal as refusal:
            self.say(str(refusal))
        else:
            self._close_chat()

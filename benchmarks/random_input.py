"""What the monkey does next. Noise alone would never finish a hand, so most of the time it takes what is offered."""

from dataclasses import replace
from operator import methodcaller
from string import ascii_letters, digits, punctuation

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from sabacc_tui.career.content import read_content
from sabacc_tui.career.fence import restocked
from sabacc_tui.career.file import Career, CareerSlot
from sabacc_tui.career.run import new_run
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.tricks import TRICKS
from sabacc_tui.catalog import GAMES
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.table.opening import NightPlan, open_new
from sabacc_tui.ui.base import SMALLEST
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.painted import Painted

LETTERS = ascii_letters + digits + punctuation + " é漢🎲\u0301"
NAMED = (
    *("up", "down", "left", "right", "enter", "escape", "tab", "shift+tab", "backspace", "delete"),
    *("home", "end", "pageup", "pagedown", "f1", "ctrl+a", "ctrl+u", "ctrl+w", "ctrl+p"),
)
NAMES = ("Kira", "", "漢字の名前はとても長いのです", "[b]Bo[/] $x", "W" * 40, "Zoe\u0301 🎲")
SIZES = (
    *((80, 24), (80, 24), (80, 24), (120, 40), (116, 38), (115, 37), (80, 60), (200, 24)),
    *(SMALLEST, SMALLEST, SMALLEST, (45, 50), (60, 30), (79, 24)),
)
TERMINALS = (Terminal(), Terminal(), Terminal(), Terminal("256"), Terminal("16", Glyphs.ASCII), Terminal("none"))
MENUS = ("new_game", "saved_games", "saved_games", "statistics", "house_rules", "settings")
# The share of events that are a player's own next step, in each of the monkey's moods.
MOODS = (0, 0.5, 0.9, 0.95, 0.95)
# These keys think, and a thought costs as much as dozens of other events.
# The share of homes that begin in a career with its slots full.
CAREERS = 0.15
COSTLY = ("Play for me", "hint", "review")


def opening(profile, luck, first):
    """The terminal, what the command goes straight to, and the size of the window."""
    if first and luck.random() < 0.9:
        write_settings(profile.settings_file, Settings(speed=luck.choice(["none"] * 9 + ["fast"])))
    start, way = None, luck.random()
    if first and luck.random() < CAREERS:
        _stock_a_career(profile, luck)
        return luck.choice(TERMINALS), methodcaller("show_career"), luck.choice(SIZES)
    if way < 0.6 if first else way < 0.2:
        start = open_new(profile.saves, _plan(luck))
    elif way < 0.5:
        start = profile.saves.latest()
    elif way < 0.65:
        start = methodcaller("learn", luck.choice(list(GAMES)))
    elif way < 0.95:
        start = (
            methodcaller("show_statistics")
            if (menu := luck.choice(MENUS)) == "statistics"
            else methodcaller("visit", menu)
        )
    elif way < 0.98:
        start = methodcaller("show_career")
    return luck.choice(TERMINALS), start, luck.choice(SIZES)


def _stock_a_career(profile, luck):
    """A run that isn't a first one, with tricks and charms that random shopping would seldom get together."""
    content, _ = read_content()
    slots = (*luck.sample(list(TRICKS), 3), *(charm.key for charm in luck.sample(content.charms, 2)))
    run = replace(new_run(str(luck.random())), slots=slots).dealt_with("A windfall", 900)
    with CareerSlot(profile.career_file) as slot:
        slot.keep(Career(restocked(run, content), Shelf(runs=1)))


def _plan(luck):
    rules = house_rules(
        {
            "hand_size": luck.choice((2, 2, 1, 3)),
            "bomb_out_penalty": luck.choice(("ante", "hand-pot")),
            "shift_timing": luck.choice(("after-draw", "any-time")),
            "starting_credits": luck.choice((30, 60, 300, 30_000)),
            "rebuys": luck.random() < 0.8,
            "field": luck.random() < 0.4,
            "shift_effect": luck.choice(("pass", "redeal")),
            "ties": luck.choice(("split", "sudden-demise")),
            "call_penalty": luck.random() < 0.4,
            "spike_fee": luck.choice((0, 3)),
            "spike_dice": luck.choice(("after-bets", "before-bets")),
            "spike_pot": luck.choice(("any-zero", "named")),
            "crowd": 8,
        }
    )
    name, *friends = luck.sample(NAMES, luck.choice((1, 1, 1, 2, 3)))
    seats, bots = luck.choice((2, 3, 3, 4, 5, 8)), luck.choice(("novice", "novice", "regular"))
    game = luck.choice([*GAMES, "sabacc"])
    ending = luck.choice(({}, {}, {"length": 3}, {"knockout": GAMES[game].mixes}))
    return NightPlan(game, name, seats, bots, rules, None, tuple(friends), **ending)


class RandomInput:
    def __init__(self, app, luck):
        self.app, self.luck = app, luck
        self._change_mood()

    def _change_mood(self):
        self.mood, self.mashing = self.luck.choice(MOODS), self.luck.random() < 0.15

    def pause(self):
        """Mostly long enough for a second press to count, and sometimes none, as when keys arrive together."""
        return self.luck.choices((0, 0.05, 0.4, 0.8), (70, 30, 0, 0) if self.mashing else (3, 7, 10, 80))[0]

    def act(self):
        """Send one event, and say what it was."""
        luck, screen = self.luck, self.app.screen
        if luck.random() < 0.02:
            self._change_mood()
        if self.app.cramped:
            return self._resize() if luck.random() < 0.6 else self._noise()
        if luck.random() < 0.002:
            return self._key("ctrl+q")
        if not screen.is_mounted or not hasattr(screen, "offered"):
            return self._noise()
        if isinstance(screen, TableScreen) and luck.random() < self.mood and (key := self._next_step(screen)):
            return self._key(key)
        if not isinstance(screen, TableScreen) and luck.random() < (0.15 if isinstance(screen, Help) else 0.01):
            return self._key("escape")
        weights = {self._offered: 46, self._hot_spot: 20, self._noise: 22, self._mouse: 9, self._resize: 3}
        return luck.choices(list(weights), list(weights.values()))[0]()

    def _next_step(self, screen):
        if pointer := getattr(screen, "pointer", None):
            return pointer.key
        buttons = [key for key in screen.offered() if key.button and not key.refusal and key.label not in COSTLY]
        if orders := getattr(screen.board, "orders", None):
            labels = {key.label for key in buttons}
            if screen.board.tab != screen.board_layout.first_tab:
                return "1"
            if not orders.activation:
                return "enter" if any(key.key == "enter" for key in buttons) else "tab"
            if "Attack" in labels:
                return "enter"
            if orders.targets and self.luck.random() < 0.9:
                return "t"
            return "u" if orders.activation.duty and orders.spot is not None else "x"
        eager = [key for key in buttons if key.key != "q"]
        return eager and self.luck.choice(eager + eager[:1]).key

    def _offered(self):
        keys = [key for key in self.app.screen.offered() if key.label not in COSTLY or self.luck.random() < 0.3]
        keys = [key for key in keys if key.key != "ctrl+q"]
        return self._key(self.luck.choice(keys).key) if keys else self._noise()

    def _hot_spot(self):
        places = self.app.screen._compositor.visible_widgets
        spots = [
            spot.translate(region.offset)
            for widget, (region, _) in places.items()
            if isinstance(widget, Painted) and widget._canvas
            for spot, _ in widget._canvas.hot_spots
            if spot.area
        ]
        if not spots:
            return self._mouse()
        x, y, width, height = self.luck.choice(spots)
        return self._point(x + self.luck.randrange(width), y + self.luck.randrange(height), "click")

    def _mouse(self):
        x, y = (self.luck.randrange(length) for length in self.app.size)
        return self._point(x, y, self.luck.choice(("click", "click", "click", "move", "wheel up", "wheel down")))

    def _point(self, x, y, action):
        kinds = {
            "click": (events.MouseDown, events.MouseUp),
            "move": (events.MouseMove,),
            "wheel up": (events.MouseScrollUp,),
            "wheel down": (events.MouseScrollDown,),
        }
        for kind in kinds[action]:
            self.app.post_message(kind(None, x, y, 0, 0, int(action == "click"), False, False, False))
        return f"{action} at {x}, {y}"

    def _noise(self):
        if self.luck.random() < 0.02:
            self.app.post_message(events.Paste(text := self.luck.choice(NAMES) + "\x1b[31m,\n12"))
            return f"paste {text!r}"
        if self.luck.random() < 0.4:
            return self._key(self.luck.choice(NAMED))
        letter = self.luck.choice(LETTERS)
        return self._key(_character_to_key(letter), letter)

    def _key(self, key, letter=None):
        self.app.post_message(events.Key(key, letter or {"space": " ", "question_mark": "?", "slash": "/"}.get(key)))
        return f"key {key}"

    def _resize(self):
        luck, (width, height) = self.luck, SMALLEST
        odd = luck.randint(width, 160), luck.randint(height, 50)
        small = luck.randint(1, width), luck.randint(1, height)
        size = Size(*luck.choices((luck.choice(SIZES), odd, small), (6, 3, 1))[0])
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        return f"resize to {size.width}x{size.height}"

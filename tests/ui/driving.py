"""Opening the app, waiting for it, reading its screen and pressing its keys."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events

from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.table.opening import NightPlan, Opened, open_new, save_from, table_from
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.guard import KeyGuard
from sabacc_tui.ui.play.replay import ReplayScreen
from sabacc_tui.ui.play.screen import TableScreen

PATIENCE = 20


def make_app(start=None, terminal=None, **settings):
    """`start` is a plan, a bout, a record, an opened table, or nothing for the menu."""
    profile = Profile.local()
    write_settings(profile.settings_file, Settings(**{"speed": "none", "lessons": ("denon",)} | settings))
    if isinstance(start, NightPlan):
        start = open_new(profile.saves, start)
    elif start and not isinstance(start, Opened):
        save = save_from(start if isinstance(start, Record) else Record.of(start), Path("Test"))
        start = Opened(table_from(save)[0], profile.saves.create("Test")[0], resumed=False)
    return SabaccApp(profile, terminal or Terminal(), start)


@asynccontextmanager
async def playing(start=None, size=(80, 24), terminal=None, **settings):
    app = make_app(start, terminal, **settings)
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.rest()
        yield player
    assert not app.crash


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def table(self):
        """The authority behind the screen."""
        return self.app._hosting[0].table

    @property
    def view(self):
        return self.screen.model.frame.view

    @property
    def night(self):
        return self.screen.model.frame.night

    @property
    def moves(self):
        """The player's own moves in this bout, as a record words them."""
        seat = f"{self.view.seat} "
        return [step.removeprefix(seat) for step in self.table.save().record.steps if step.startswith(seat)]

    @property
    def strips(self):
        """The lines as the terminal would get them, after every filter."""
        return self.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def colours(self):
        styles = {segment.style for strip in self.strips for segment in strip if segment.style}
        return {colour for style in styles for colour in (style.color, style.bgcolor) if colour}

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                assert not self.app.crash
                await asyncio.sleep(0.002)

    async def drain(self):
        """Let every message be handled and painted. The pilot's own pause is slow."""
        for _ in range(3):
            await self.pilot._wait_for_screen()
            await asyncio.sleep(0)
        self.screen._on_timer_update()
        await self.pilot._wait_for_screen()

    async def rest(self):
        """Wait until nothing more happens without a key."""
        await self.drain()
        await self.until(self._resting)
        await self.drain()

    def _resting(self):
        if not isinstance(self.screen, TableScreen):
            return True
        if any(worker.group == "coach" and not worker.is_finished for worker in self.app.workers):
            return False
        model = self.screen.model
        # Where all move at once, a bot may still be thinking after the player has been asked.
        thinking = self.app._hosting and self.table.bot_to_move()
        busy = (model.busy or thinking) and not isinstance(self.screen, ReplayScreen)
        return model.asleep or model.passing_to or not (busy or model.source.frames)

    def send(self, key):
        """A key as the terminal sends it, with no wait and the guard left alone."""
        self.app.post_message(events.Key(key, " " if key == "space" else key if len(key) == 1 else None))

    def _take_a_breath(self):
        if isinstance(self.screen, TableScreen):
            self.screen.guard = KeyGuard()

    async def press(self, *keys):
        """Deliberate presses, each after the table has come to rest."""
        for key in keys:
            self._take_a_breath()
            self.send(key)
            await self.rest()

    async def click(self, words):
        """Click the lowest place where these words show."""
        lines = [(y, line) for y, line in enumerate(self.text.splitlines()) if words in line]
        assert lines, f"{words!r} is not on the screen:\n{self.text}"
        y, line = lines[-1]
        self._take_a_breath()
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))
        await self.rest()

    async def choose(self, label):
        """Pick from a menu or a dialog with the keyboard."""
        menu = self.screen.menu
        place = [item.label for item in menu.items].index(label)
        await self.press(*["down"] * ((place - menu.cursor) % len(menu.items)), "enter")

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.drain()

    async def finish_hand(self, mouse=False):
        """Stay in as cheaply as possible, and call as soon as that is allowed."""
        while not self.night.between:
            allowed = {key.key: key for key in self.screen.offered() if key.button and not key.refusal}
            key = next(allowed[name] for name in "kecs" if name in allowed)
            await (self.click(key.label) if mouse else self.press(key.key))

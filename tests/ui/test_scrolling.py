import re
from dataclasses import make_dataclass, replace

import pytest

from sabacc_tui.catalog import GAMES, usual_game
from sabacc_tui.engine.house_rules import Rules, rule
from sabacc_tui.schema import IntField
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.helpers import saved_night
from tests.ui.driving import playing

LINES = "\n".join(f"[b]line {number}" for number in range(60))


async def numbers_seen(player, pattern, key, presses):
    seen = set(re.findall(pattern, player.text))
    for _ in range(presses):
        await player.press(key)
        seen.update(re.findall(pattern, player.text))
    return sorted(map(int, seen))


async def test_a_long_dialog_loses_neither_words_nor_items():
    async with playing() as player:
        player.app.ask("Long", LINES, [Item(f"item {number}", nothing) for number in range(20)])
        await player.rest()
        assert "pgdn scroll" in player.text
        assert await numbers_seen(player, r"\[b\]line (\d+)", "pagedown", 10) == list(range(60))
        assert await numbers_seen(player, r"▸ item (\d+)", "down", 19) == list(range(20))


@pytest.mark.parametrize("terminal", [Terminal("none", Glyphs.ASCII), Terminal("16", Glyphs.CONSOLE)])
async def test_a_scrollbar_shows_and_takes_clicks_on_a_plain_terminal(terminal):
    async with playing(terminal=terminal) as player:
        player.app.ask("Long", LINES)
        await player.rest()
        bar = player.screen.box.vertical_scrollbar.region
        assert player.screen.get_style_at(bar.x, bar.y).reverse
        assert all(colour.number is None or colour.number < 16 for colour in player.colours)
        assert not any(colour.triplet for colour in player.colours)
        await player.pilot.click(offset=(bar.x, bar.bottom - 1))
        await player.until(lambda: player.screen.box.scroll_y > 10)


async def test_the_editor_reaches_each_of_forty_rules(monkeypatch):
    fields = [(f"rule_{n}", int, rule(1, IntField(1, 9), f"Rule {n}", "One of many.")) for n in range(40)]
    many = make_dataclass("Many", fields, bases=(Rules,), frozen=True)
    monkeypatch.setitem(GAMES, "many", replace(usual_game(), name="many", title="Many", rules=many, presets={}))
    async with playing() as player:
        await player.choose("House rules")
        await player.press("left")
        assert await numbers_seen(player, r"▸ Rule (\d+)", "down", 40) == list(range(40))


async def test_each_of_two_hundred_saves_can_be_seen(saves, monkeypatch):
    saved_night(saves).slot.release()
    (entry,) = saves.entries()
    nights = (replace(entry.save.night, name=f"Night {number}") for number in range(1, 201))
    entries = {saves.folder / night.name: replace(entry, save=replace(entry.save, night=night)) for night in nights}
    read = set()
    monkeypatch.setattr(type(saves), "files", lambda self: list(entries))
    monkeypatch.setattr(type(saves), "entry", lambda self, file: read.add(file) or entries[file])
    async with playing() as player:
        await player.choose("Saved games")
        assert len(read) < 24
        assert await numbers_seen(player, r"Night (\d+) +Sabacc", "pagedown", 12) == list(range(1, 201))

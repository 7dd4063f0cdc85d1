import re
from random import Random
from unittest.mock import patch

import pytest
from rich.cells import cell_len

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Status
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc.rules.cards import describe
from sabacc_tui.server.server import Server
from sabacc_tui.ssh.listener import SshListener
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.ui.app import SabaccApp
from sabacc_tui.ui.lessons.screen import LessonScreen
from sabacc_tui.ui.lessons.script import read_lesson
from sabacc_tui.ui.lessons.source import LessonSource
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.play.timing import MOMENT_SECONDS
from sabacc_tui.ui.screens.home import Home
from sabacc_tui.ui.widgets.dialog import Dialog
from sabacc_tui.ui.widgets.keys import Key
from tests.ssh.client import HOST, Client
from tests.ui.driving import Player, playing

every_game = pytest.mark.parametrize("game", GAMES)
ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}


async def learn(player, game):
    player.app.learn(game)
    await player.rest()


def told_to_press(player):
    found = re.search(r"Press  (\S+)  to .*\. *$", player.text, re.MULTILINE)
    assert found, player.text
    return ARROWS.get(found[1], found[1].lower())


async def follow(player, until="That's the lesson"):
    """Press only what the screen says. Returns every screen on the way."""
    screens = []
    while until not in player.text:
        assert len(screens) < 80, player.text
        screens.append(player.text)
        await player.press(told_to_press(player))
    return screens


def last_views(game):
    """The learner's view at the end of each bout, and the moves that they were asked for."""
    source, views, moves = LessonSource(read_lesson(ui_of(game).lesson)), {}, []
    while not source.finished:
        moves.append(str(source.frames[-1].wanted))
        source.go_on(source.frames[-1].question)
    for frame in source.frames:
        views[frame.night.bouts] = frame.view
    return list(views.values()), moves


def test_the_card_lesson_has_a_call_that_bombs_on_0_a_fold_and_an_array_over_a_pure_sabacc():
    (bombed, folded, won), moves = last_views("sabacc")
    assert {"call", "fold", "check", "see", "draw", "bet 6", "switch star"} <= set(moves)
    assert (bombed.result.seats[2].status, sum(card.value for card in bombed.cards)) == (Status.BOMBED, 0)
    assert folded.places[2].status is Status.FOLDED
    assert folded.setup.seats[1].credits == bombed.result.seats[2].credits < 300
    assert folded.setup.sabacc_pot == bombed.result.sabacc_pot > 204
    assert "Array" in describe(won.cards) and won.result.seats[1].bad_beat
    assert (won.result.seats[2].status, won.result.sabacc_pot) == (Status.WON, 0)


def whole_record(game):
    lesson = read_lesson(ui_of(game).lesson)
    return Record(lesson.record.setup, (*lesson.record.steps, *(step for cue in lesson.cues for step in cue.steps)))


def test_the_other_lessons_end_as_the_teacher_says():
    report = whole_record("denon").replay().report()
    assert report["statuses"] == ["won", "caught", "lost"]
    assert (report["totals"][0], report["totals"][2]) == (23, 22)
    assert whole_record("brawl").replay().report()["points"] == [10, 3]


@every_game
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_lesson_is_finished_by_pressing_what_it_says_and_nothing_is_cut_off(game, size):
    async with playing(size=size) as player:
        await learn(player, game)
        screens, lesson = await follow(player), read_lesson(ui_of(game).lesson)
        for cue in lesson.cues:
            assert cell_len(cue.title) <= 77 and cell_len(cue.words) <= 77, cue
            assert any(cue.title in text and cue.words in text and f"to {cue.to}." in text for text in screens), cue
        assert all("esc leave" in text or "Cancel" in text for text in screens)
        assert lesson.parting_keys.split()[-1] in player.text
        assert not player.app.profile.saves.files()


def teachers_words(player):
    return " ".join(" ".join(line[1:] for line in player.text.splitlines() if line.startswith("▌")).split())


@every_game
async def test_a_lesson_is_finished_on_a_phone_by_taps_and_nothing_is_cut_off(game):
    async with playing(size=(45, 24)) as player:
        await learn(player, game)
        said = []
        while isinstance(player.screen, LessonScreen):
            assert len(said) < 80 and "…" not in teachers_words(player), player.text
            said.append(teachers_words(player))
            await player.click("Tap  ")
        for cue in read_lesson(ui_of(game).lesson).cues:
            assert any(f"{cue.title} {cue.words} Tap" in text and text.endswith(f"to {cue.to}.") for text in said), cue


@every_game
async def test_a_lesson_takes_under_three_minutes(game):
    """Reading 200 words a minute, with a second for each key and every animation watched at normal speed."""
    lesson, timings = read_lesson(ui_of(game).lesson), []
    async with playing() as player:
        prepare = LessonScreen._prepare_for

        async def timed(screen, frame):
            timings.append(await prepare(screen, frame))
            return timings[-1]

        with patch.object(LessonScreen, "_prepare_for", timed):
            await learn(player, game)
            keys = len(await follow(player))
    words = sum(len(f"{cue.title} {cue.words}".split()) for cue in lesson.cues)
    watching = sum(one.before + one.motion + one.after + MOMENT_SECONDS * len(one.moments) for one in timings)
    assert watching and words / 200 * 60 + keys + watching < 180, (words, keys, watching)


@every_game
async def test_a_learner_who_wanders_is_always_led_back(game):
    luck = Random(game)
    keys = [*"abcdefjknpqstuwxz1234", "left", "right", "up", "down", "tab", "space", "enter"]
    async with playing() as player:
        await learn(player, game)
        for _ in range(60):
            if isinstance(player.screen, LessonScreen):
                await player.press(luck.choice(keys) if luck.random() < 0.75 else told_to_press(player))
        await follow(player)
        await player.press("escape")
        assert player.view.log == last_views(game)[0][-1].log


@pytest.mark.parametrize(
    ("game", "moment", "wrong", "cure"),
    [
        ("sabacc", "to check", "fbdpz", "k  to check"),
        ("sabacc", "your Active Card", "wsd", "→  to make the Star"),
        ("sabacc", "to stand pat", ["k", "f", "space"], "p  to stand pat"),
        ("denon", "to lock 9", ["enter"], "Space  to lock 9"),
        ("brawl", "to aim at", "xa", "5  to aim at the Quarren Drunk"),
    ],
)
async def test_a_wrong_move_is_refused_with_what_to_press(game, moment, wrong, cure):
    async with playing() as player:
        await learn(player, game)
        await follow(player, moment)
        before = player.view
        for key in wrong:
            await player.press(key)
            assert f"Not this time. Press  {cure}" in player.text
            assert player.view is before
        await player.press(told_to_press(player))
        assert "Not this time" not in player.text


async def test_the_mouse_and_space_make_the_moves_too():
    async with playing() as player:
        await learn(player, "sabacc")
        await player.press("space")
        await player.click("Draw  d")
        assert "An Ace makes 22" in player.text
        await follow(player, "bring it up")
        await player.click("3 Pots")
        await follow(player)


@every_game
async def test_escape_leaves_at_a_cue_and_while_the_table_is_moving(game):
    async with playing() as player:
        await learn(player, game)
        await player.press("enter", "escape")
        assert isinstance(player.screen, Home)
        player.app.change_settings(speed="normal")
        player.app.learn(game)
        await player.drain()
        assert player.screen.model.busy
        player.send("escape")
        await player.until(lambda: isinstance(player.screen, Home))
        assert not player.app.profile.saves.files()


async def test_a_lesson_leads_to_the_next_and_then_to_its_game():
    async with playing() as player:
        await player.choose("Learn to play")
        await player.choose("Sabacc lesson")
        await follow(player)
        await player.choose("Next lesson: Denon Rules")
        await follow(player)
        await player.choose("Play Denon Rules now")
        await player.press("enter")
        assert player.night.game == "denon" and len(player.app.profile.saves.files()) == 1


async def test_the_players_own_rules_maps_and_rosters_change_nothing(home):
    for name in ("house-rules.toml", "maps/cantina.toml", "rosters/regulars.toml"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("hand_size = 5\ncrowd = 30")
    async with playing() as player:
        await learn(player, "brawl")
        await follow(player)
        await player.choose("Back to the menu")
        await learn(player, "sabacc")
        assert len(player.view.cards) == 2


async def test_a_first_run_has_the_cursor_on_the_lesson():
    async with SabaccApp(Profile.local(), Terminal()).run_test(size=(80, 24)) as pilot:
        await (player := Player(pilot)).rest()
        assert not isinstance(player.screen, Dialog) and "▸ Learn to play" in player.text
        await player.press("enter")
        player.send("enter")
        await player.until(lambda: isinstance(player.screen, LessonScreen))
    async with playing() as player:
        assert "▸ Career" in player.text and "Learn to play" in player.text


async def test_a_guest_over_ssh_takes_a_lesson_and_comes_back(home):
    server = Server(home / "server", HouseRules(), [ssh := SshListener(HOST, 0)])
    await server.open()
    guest = await Client.connect(ssh.port)
    try:
        await guest.click("Play alone")
        await guest.note_code()
        for words in ("Learn to play", "Sabacc lesson", "to check."):
            await guest.click(words)
        await guest.sees("Press  d  to draw.")
        await guest.press("escape")
        await guest.sees("Saved games")
    finally:
        guest.drop()
        await server.close()


async def test_the_menu_takes_someone_for_new_until_a_lesson_is_finished():
    async with playing(lessons=(), theme="hyperspace") as player:
        assert "New to Sabacc?" in player.text
        await learn(player, "denon")
        await player.press("enter", "escape")
        assert "New to Sabacc?" in player.text
        await learn(player, "denon")
        await follow(player)
        await player.choose("Back to the menu")
        assert "▸ New game" in player.text and "New to Sabacc?" not in player.text
    async with SabaccApp(Profile.local(), Terminal()).run_test(size=(80, 24)) as pilot:
        await (player := Player(pilot)).rest()
        assert "▸ Career" in player.text


async def test_the_careers_map_stops_pointing_to_a_lesson_that_was_finished():
    async with playing(lessons=()) as player:
        await player.choose("Career")
        assert "New to it?" in player.text
        await player.press("l")
        await follow(player)
        await player.choose("Done")
        assert "Sit down" in player.text and "New to it?" not in player.text


@pytest.mark.parametrize("known", [False, True])
async def test_a_lesson_ends_the_lobbys_welcome_and_enrols_nobody(home, known):
    server = Server(home / "server", HouseRules(), [ssh := SshListener(HOST, 0)])
    await server.open()
    guest = await Client.connect(ssh.port)
    try:
        if known:
            await guest.click("Play alone")
            await guest.note_code()
            await guest.sees("Saved games")
            await guest.press("escape")
        await guest.sees("New here?")
        (person,) = server.present
        with patch.object(LessonScreen, "table_keys", lambda screen: [Key("z", "", screen._finish)]):
            await guest.click("Take the lesson")
            await guest.sees("to check.")
            await guest.press("z")
            await guest.click("Back to the menu")
        assert "New here?" not in await guest.sees("Play alone")
        assert server.people.knows(person) == known
        assert read_settings(server.people.profile_of(person).settings_file).lessons == ("sabacc",) * known
    finally:
        guest.drop()
        await server.close()

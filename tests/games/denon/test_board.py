from random import Random

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Flash, Thunder
from sabacc_tui.games.denon.rules.rounds import deal, dice_for, resolve
from sabacc_tui.games.denon.rules.view import OPTIONS
from sabacc_tui.games.denon.ui.outcome import COLUMNS
from sabacc_tui.games.denon.words import dice_words
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import read_record
from sabacc_tui.storage.settings import Settings, write_settings
from sabacc_tui.table.opening import NightPlan
from sabacc_tui.ui.paint.canvas import wrap
from tests.helpers import RECORDS, denon, play
from tests.ui.driving import playing


async def test_a_hand_is_played_by_keys_with_both_futures_shown_first():
    async with playing(denon((12, 1, 5), (9, 2, 2))) as player:
        await player.press(*["left"] * 8, "down", "space", "d")
        assert "No shift -2 to +3" in player.text
        assert "+9 to +27" in player.text
        await player.press("enter", "down", "right")
        assert "caught 34%" in player.text
        await player.press("left", "enter")
        assert player.moves == ["flash lock=8,jedi card=core", "thunder"]
        assert "Outcome" in player.text
        assert player.night.hands == 1


async def test_the_mouse_locks_and_posts():
    async with playing(denon((12, 1, 5), (9, 2, 2))) as player:
        for words in ("Evil One", " + ─", " + ━", "one more Special", "Post and roll"):
            await player.click(words)
        assert player.moves == ["flash lock=2,evil-one card=special"]


async def test_the_hint_sets_up_the_post_and_does_not_make_it():
    async with playing(denon((20, 1, 2), (9, 2, 2))) as player:
        await player.press("h")
        await player.until(lambda: "Coach: Lock" in player.text)
        assert (player.moves, bool(player.screen.board.draft.core)) == ([], True)


async def test_a_finished_hand_is_shown_copied_and_exported(home):
    async with playing(read_record(RECORDS / "denon-skifter-caught-on-the-tie.toml")) as player:
        await player.press("tab")
        assert "tie!" in player.text
        await player.press("v", "tab")
        assert "[b]Orrin: caught at +23" in player.text
        await player.press("c", "e")
        assert (home / "exports" / "test-hand-1.txt").read_text() == player.app.clipboard


def all_but_my_thunder():
    """Seat 1 holds +20. Seat 2 has a Sabacc, seat 3 has bombed and seat 4 has been caught."""
    return play(
        denon(*[(20, 1, 1)] * 4),
        "1 flash lock=20,jedi,jedi, roll 2, 2 flash card=core, roll 3, roll 2, 2 thunder, "
        "3 flash card=core, roll 6, roll 2, 4 flash skifter=-5, roll 90, roll 2",
    )


async def test_hands_are_shown_worst_first_each_with_its_moment_and_none_is_told_early():
    async with playing(all_but_my_thunder(), speed="fast") as player:
        model, turned, titles = player.screen.model, [], []
        player.send("enter")
        while not player.night.between:
            await player.drain()
            if isinstance(shown := player.screen.board.moving, events.Shown) and shown.seat not in turned:
                turned.append(shown.seat)
                assert shown.seat not in player.view.shown and "wins" not in player.text
                assert not any(line.event == shown for line in model.lines)
            if model.moment and model.moment.title not in titles:
                titles.append(model.moment.title)
        assert (turned, titles) == ([4, 3, 1, 2], ["Caught!", "Bomb out", "Sabacc!"])


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
async def test_any_seats_dice_come_back_in_words(size):
    async with playing(all_but_my_thunder(), size=size) as player:
        await player.press("enter")
        assert "added 3." in player.text
        await player.click("next seat")
        assert "added 6." in player.text
        await player.click("+15 caught")
        assert "Caught with a -5" in player.text and "90" in player.text


def test_what_the_dice_did_always_fits_its_column():
    luck = Random(0)
    for _ in range(3000):
        held, (kind, width) = (
            deal([luck.randint(1, 20), 1, 6]),
            luck.choice([(Flash, COLUMNS[1] - 2), (Thunder, COLUMNS[2] - 1)]),
        )
        post = kind(*luck.choice(OPTIONS))
        words = dice_words(resolve(held, post, [luck.randint(1, sides) for sides in dice_for(post)]))
        assert len(wrap(words, width)) <= 5, words


async def test_a_hand_is_played_on_a_phone_by_taps():
    async with playing(denon((12, 1, 5), (9, 2, 2)), size=(45, 24)) as player:
        for words in ("Lock all", "Evil One", " -  ", "Card: none", "Post and roll", "Hand ", "Table", "Post: stand"):
            await player.click(words)
        assert player.moves == ["flash lock=11,jedi card=core", "thunder"]
        for words in ("forum post", "scroll", "scroll"):
            await player.click(words)
        assert player.screen.sheet.scroll_y


@pytest.mark.parametrize("seats", [2, 5, 6, 8])
async def test_with_talk_and_the_coach_no_row_is_blank_and_no_rival_is_lost(seats):
    async with playing(NightPlan("denon", "Kira", seats, "regular", HouseRules(), "rows")) as player:
        player.app.badge = "guest"
        await player.press("h")
        await player.until(lambda: "Coach:" in player.text)
        assert all(line.strip() for line in player.text.splitlines()), player.text
        assert all(one.name in player.text for one in player.night.players)


def test_a_game_killed_between_the_rounds_resumes_with_the_same_dice(home):
    terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")
    write_settings(Profile.local().settings_file, Settings(speed="none"))
    with terminal.sabacc(home, "play", "denon", "--seed", "test", "--players", "2") as game:
        game.wait_for("ready")
        game.send("enter")
        game.wait_for("Post: stand")
        game.settle(0.5)
        before = game.text
    with terminal.sabacc(home, "resume") as game:
        game.until(lambda: game.text == before)
        assert game.quit() == 0

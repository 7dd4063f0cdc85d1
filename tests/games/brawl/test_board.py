import pytest

from sabacc_tui.games.brawl.arenas import bundled_arena
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.events import Felled, RoundBegan
from sabacc_tui.games.brawl.rules.fight import Fallen, Piece
from sabacc_tui.games.brawl.rules.questions import Activating
from sabacc_tui.games.brawl.ui.squads import _scored
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.table.opening import NightPlan, Opened, new_table
from sabacc_tui.table.table import Table
from sabacc_tui.ui.play.curtain import Curtain
from tests.games.brawl.sketch import figure, position
from tests.helpers import play
from tests.ui.driving import playing


def brawl(seed="screen", friends=()):
    return NightPlan("brawl", "Ana", 2, "regular", house_rules({"crowd": 10}), seed, friends, bundled_arena("dive"))


async def let_the_coach_move(player):
    asked = player.screen.model.question
    await player.press("a")
    await player.until(lambda: isinstance(player.screen, Curtain) or player.screen.model.question != asked)
    await player.rest()


async def until_a_fresh_activation(player, round=2):
    while not (player.view.fight.round >= round and player.view.question == Activating((1,))):
        await let_the_coach_move(player)


async def test_a_whole_brawl_is_fought_by_hand_and_ends_with_a_rematch():
    async with playing(brawl()) as player:
        while not player.night.between:
            orders = player.screen.board.orders
            if not orders.activation:
                await player.press("enter")
            elif orders.targets and orders.fight.pieces[orders.targets[0]].side != 1:
                orders.cursor = orders.activation.piece.square
                await player.press("t")
                assert "Hit " in player.text
                await player.press("enter")
            else:
                await let_the_coach_move(player)
        assert any(" attack " in move for move in player.moves)
        assert "✕" in player.text
        await player.click("Rematch")
        assert (player.night.hands, "Quick set-up" in player.text) == (1, True)


def last_blow(saves, sketch, **figures):
    """Seat 1 has just felled the last of the other squad without moving."""
    table = Table(new_table(brawl()).night, play(position(sketch, **figures), "1 act a1 attack b1, roll 19"))
    return Opened(table, saves.create("Test")[0], resumed=False)


async def test_the_last_blow_ends_the_brawl_and_enter_goes_on(saves):
    opened = last_blow(saves, "AW.. ....", W=figure(hit_points=10))
    async with playing(opened) as player:
        await player.until(lambda: player.night.between)
        assert player.moves == ["act a1 attack b1", "act a1"]
        await player.press("enter")
        assert player.night.bouts == 2


async def test_a_second_attack_is_still_offered_while_a_trooper_is_worth_points(saves):
    opened = last_blow(saves, "AW.. S...", A=figure(Ability.DOUBLE_ATTACK), W=figure(hit_points=10))
    async with playing(opened) as player:
        assert "attack again" in player.text


def test_a_long_name_shrinks_to_its_last_word():
    by, victim = (Piece(figure(name=name), 1, 0, 10) for name in ("Iron Prizefighter", "Medical Droid"))
    assert _scored(Felled(Fallen(victim, by, 1, 10)), 1, 32) == ("Prizefighter ✕ Medical Droid", 10)


async def test_a_move_can_be_undone_until_it_is_sent():
    async with playing(brawl()) as player:
        await player.press("enter")
        await until_a_fresh_activation(player)
        orders, before = player.screen.board.orders, player.moves
        orders.cursor = orders.activation.reach.within(3).bit_length() - 1
        await player.press("enter")
        assert "Stop here" in player.text
        await player.press("u")
        assert (orders.spot, player.moves) == (None, before)
        await player.press("x")
        assert len(player.moves[len(before)].split()) == 2


async def test_setting_up_by_hand_places_where_the_mouse_says():
    async with playing(brawl()) as player:
        await player.press("m", "tab")
        square = player.screen.board.cursor
        await player.click("[]")
        assert player.view.fight.pieces[square].side == 1


def seed_with_alliances():
    for seed in map(str, range(500)):
        table = new_table(brawl(seed, ("Bo",)))
        table.advance()
        while not table.bout.fight.round:
            player = table.waiting_for()[0]
            table.play(player, table.frame(player).view.moves()[0], table.question(player))
        if any(isinstance(e, RoundBegan) and e.confusion.title == "Strange Alliances" for e in table.bout.events):
            return seed


async def test_at_one_keyboard_strange_alliances_is_picked_behind_a_curtain():
    screens = []
    for tabs in (0, 1):
        async with playing(brawl(seed_with_alliances(), ("Bo",))) as player:
            await player.press("enter", "enter")
            if isinstance(player.screen, Curtain):
                await player.press("enter")
            assert "In secret" in player.text
            await player.press(*["tab"] * tabs, "enter")
            assert "Pass the keyboard" in player.text
            await player.press("enter")
            screens.append(player.text)
    assert "In secret" in screens[0]
    assert screens[0] == screens[1]


def test_the_cursor_leaves_no_trail_on_a_real_terminal(home):
    terminal = pytest.importorskip("benchmarks.terminal", reason="It needs a POSIX pseudo-terminal.")
    home.mkdir()
    (home / "settings.toml").write_text('speed = "none"')
    with terminal.sabacc(home, "play", "brawl", "--seed", "cursor", "--name", "漢字") as game:
        game.wait_for("Quick set-up")
        game.send("m")
        game.wait_for("Place here")
        game.settle(0.3)
        before = game.text
        for key in ["up"] * 3 + ["left"] * 2 + ["right"] * 2 + ["down"] * 3:
            game.press(key, 0.01)
        game.until(lambda: game.text == before)

"""What the brawl's screen tells, and that it is true."""

import re
from dataclasses import replace

import pytest

from sabacc_tui.games.brawl.arenas import bundled_arena
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.squares import each, has, named
from sabacc_tui.games.brawl.threats import attackers, threatened
from sabacc_tui.games.brawl.ui.commentary import Commentary
from sabacc_tui.games.brawl.ui.grid import Grid
from sabacc_tui.table.opening import Opened, new_table
from sabacc_tui.table.table import Table
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from sabacc_tui.ui.play.splash import Splash
from tests.games.brawl.sketch import figure, piece, position
from tests.games.brawl.test_board import brawl
from tests.helpers import play
from tests.ui.driving import Player, make_app, playing

ROOM = "A...W....... ............ B.....X..... ...G........"


def opened(saves, bout):
    return Opened(Table(new_table(brawl()).night, bout), saves.create("Test")[0], resumed=False)


def commentary_of(bout):
    view = bout.view(1)
    return Commentary(view, view.voice)


def test_no_two_figures_share_a_name_whatever_they_are_called():
    commentary = commentary_of(position("AW"))
    odd = [figure(id=f"odd-{n}", name=name) for n, name in enumerate(["漢字", "7", "Zoë", *["Aa"] * 130])]
    tags = [commentary.tag(Piece(who, 1, 0, 10)) for who in (*bundled_arena("dive").patrons, *odd)]
    assert len(set(tags)) == len(tags)
    assert all(re.fullmatch("[a-z]{2}", tag) for tag in tags)


def test_troopers_of_one_kind_keep_their_own_names_as_they_move():
    bout = position("S.......... T.......... ..#######.. .....AW....")
    before = bout.view(1)
    placed = tuple(events.Placed(one, True) for one in before.fight.on(before.fight.sides[TROOPERS]))
    commentary = Commentary(
        replace(before, log=(*placed, events.Walked(placed[0].piece, (named("b1"),)))), before.voice
    )
    assert [commentary.tag(placed[0].piece._replace(square=named(square))) for square in ("b1", "a2")] == ["t1", "t2"]


def test_threats_are_just_the_attacks_that_the_rules_allow():
    sketch = "A...#.......W..... ....#.o........... ....#..G.......X.. ..........##...... B................."
    fight = position(sketch, X=figure(Ability.CHARGING)).fight
    mover = fight.pieces[named("a1")]
    overlay, counts = threatened(fight, mover), set()
    for spot in each(fight.free):
        there = fight.copy()
        there.put(there.lift(mover.square)._replace(square=spot))
        able = [
            enemy
            for enemy in there.on(there.sides[2])
            if any(intent.target == spot for intent in Activation(there, enemy).action_intents())
        ]
        assert attackers(fight, mover, spot) == able
        assert has(overlay, spot) == bool(able)
        counts.add(len(able))
    assert counts == {0, 1, 2}


def test_a_trooper_threatens_from_across_the_room():
    bout = position("A..................S W...................")
    assert piece(bout, "S") in attackers(bout.fight, piece(bout, "A"), named("b1"))


def test_the_enemy_leaves_trails_until_your_next_order():
    bout = play(position(ROOM, phase=2), "2 act e1 f1 g1, 2 act g3 h3")
    assert [walk.path[-1] for walk in commentary_of(bout).trails] == [named("g1"), named("h3")]
    assert not commentary_of(play(bout, "1 act a1")).trails


async def test_two_keys_move_and_attack_and_escape_cancels_the_aim(saves):
    async with playing(opened(saves, position(ROOM.replace("X.", ".X")))) as player:
        assert re.search(r"5 WA W +55% +0% +10", player.text)
        assert "1 enemy can reach you here" in player.text
        await player.press("5")
        assert "2 enemies can reach you here" in player.text
        assert "▸WA◂" in player.text
        await player.press("escape")
        assert "Find a target" in player.text and "esc menu" in player.text
        await player.press("5", "enter")
        assert player.moves[0] == "act a1 b1 c1 d1 attack e1"


async def test_a_blow_and_its_fall_take_one_line(saves):
    bout = play(position(ROOM, phase=2, A=figure(hit_points=10)), "2 act e1 d1 c1 b1 attack a1, roll 14, 2 act g3")
    async with playing(opened(saves, bout)) as player:
        assert re.search(r"WA W → A\w A +14\+5 v 15 +DOWN, Vex \+10", player.text)
        assert "goes down" not in player.text
        assert "o<" in player.text and "←" in "".join(player.text.splitlines()[1:-1])


async def test_the_die_shows_no_roll_but_the_real_one_and_no_outcome_early(saves):
    async with playing(opened(saves, position("AW.. ...X")), speed="normal") as player:
        model, seen = player.screen.model, set()
        await player.press("5")
        player.send("enter")
        await player.until(lambda: isinstance(player.screen.board.moving, events.Attacked))
        attack, grid = player.screen.board.moving, player.screen.query_one(Grid)
        for model.progress in (0.1, 0.3, 0.6, 0.95):
            text = "\n".join("".join(letters) for letters, _, _ in grid._paint_afresh().rows)
            assert not re.search("HIT|miss", text)
            seen |= set(re.findall(r"(?<![d\d])\d+", text))
        assert str(attack.roll) in seen and seen <= {str(attack.roll), "5", "15"}


@pytest.mark.parametrize(("sketch", "phase", "title"), [("AW", 1, "Victory!"), ("WA", 2, "Floored")])
async def test_the_end_has_a_moment(saves, sketch, phase, title):
    frail = {sketch[1]: figure(hit_points=10)}
    bout = play(position(f"{sketch}.. ....", phase=phase, **frail), f"{phase} act a1 attack b1, roll 19")
    app = make_app(opened(saves, bout), speed="fast")
    async with app.run_test() as pilot:
        player = Player(pilot)
        await player.drain()
        await player.until(lambda: player.screen.model.moment)
        assert player.screen.model.moment.title == title


async def test_a_brawl_from_the_menu_opens_with_the_drink_even_on_a_phone():
    async with make_app(brawl(), speed="normal").run_test(size=(45, 24)) as pilot:
        player = Player(pilot)
        await player.until(lambda: isinstance(player.screen, Splash))
        await player.until(lambda: "throws a Chuma juice!" in player.text)
        assert "Ana" in player.text


async def test_a_whole_brawl_is_fought_on_a_phone_by_taps():
    async with playing(replace(brawl(), venue=bundled_arena("cantina")), size=(45, 24)) as player:
        await player.click("Quick set-up")
        grid = player.screen.query_one(Grid)
        top = grid._map.y
        await player.click("▲" if top else "▼")
        assert grid._map.y != top
        while not player.night.between:
            assert "…" not in player.text
            asked, orders = player.screen.model.question, player.screen.board.orders
            if orders.targets and orders.fight.pieces[orders.targets[0]].side != 1:
                if orders.cursor != orders.targets[0]:
                    await player.click(re.search(r"→\w\w \d+%", player.text)[0])
                await player.click("Attack ")
            else:
                await player.click("Play for me")
            await player.until(lambda asked=asked: player.screen.model.question != asked)
            await player.rest()
        assert "✕" in player.text and "Rematch" in player.text


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
async def test_the_squads_tab_cuts_no_name_or_ability(size):
    async with playing(brawl(), size=size) as player:
        await player.press("enter", "2")
        pages = [player.text]
        while re.search(r"▼ \d+ more", player.text):
            await player.press("down")
            pages.append(player.text)
        for one in player.view.fight.pieces.values():
            assert all(any(word in page for page in pages) for word in (one.figure.name, *one.figure.abilities))


async def test_the_room_needs_no_glyph_that_ascii_lacks():
    async with playing(
        replace(brawl(), venue=bundled_arena("cantina")), terminal=Terminal("none", Glyphs.ASCII)
    ) as player:
        await player.press("enter")
        assert "THE CANTINA" in player.text
        assert "?" not in "".join(line[:44] for line in player.text.splitlines()[1:18])


@pytest.mark.parametrize("size", [(80, 24), (116, 38), (120, 40)])
async def test_the_heading_of_a_long_list_of_targets_is_whole(saves, size):
    crowd = position(".GGG..... GA..G.... GGGGG...W")
    async with playing(opened(saves, crowd), size=size) as player:
        assert re.search(r"Targets, t more [─ ]*hit fells pts", player.text)

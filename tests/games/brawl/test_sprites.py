"""The brawl's people, and the short brawl's screen."""

import re
from dataclasses import replace

import pytest

from sabacc_tui.games.brawl.arenas import bundled_arena, short_arena
from sabacc_tui.games.brawl.bots.coach import COACH
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.questions import Recalling, Starting, Summoning
from sabacc_tui.games.brawl.rules.squares import named
from sabacc_tui.games.brawl.rules.steps import Act
from sabacc_tui.games.brawl.ui import room
from sabacc_tui.games.brawl.ui.grid import Grid
from sabacc_tui.games.brawl.ui.looks import look_of
from sabacc_tui.games.brawl.ui.picture import draw_fight
from sabacc_tui.games.brawl.ui.sprites import Pose, draw_fallen, draw_figure
from sabacc_tui.games.brawl.ui.tags import Named
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal, drawable
from sabacc_tui.ui.play.replay import ReplayScreen
from tests.games.brawl.sketch import figure, position, rolled
from tests.games.brawl.test_board import brawl, let_the_coach_move
from tests.games.brawl.test_picture import commentary_of, opened
from tests.helpers import play
from tests.ui.driving import make_app, playing

TERMINALS = [Terminal(), Terminal("16", Glyphs.CONSOLE), Terminal("none", Glyphs.ASCII)]


def canvas(width, height, terminal=None):
    return Canvas(width, height, make_app(terminal=terminal).palette)


def text(picture):
    return "\n".join("".join(letters) for letters, _, _ in picture.rows)


def short(seed="screen"):
    return replace(brawl(seed), venue=short_arena())


def in_person(sketch, **figures):
    """A sketch of a short brawl, in which A and W are the leaders."""
    leaders = {letter: replace(figures.get(letter, figure()), leader=True) for letter in "AW"}
    bout = position(sketch, **figures | leaders)
    bout.fight.last_round = 3
    return type(bout)(replace(bout.setup, venue=replace(bout.setup.venue, short=True)), bout.fight)


@pytest.mark.parametrize("terminal", TERMINALS)
@pytest.mark.parametrize("size", room.SIZES[:-1])
def test_every_figure_has_a_sprite_that_shows_its_name_and_wounds_without_colour(size, terminal):
    palette, arena = canvas(1, 1, terminal).palette, bundled_arena()
    strangers = figure(name="漢字"), figure(*Ability, name="7", hit_points=999), figure(name="Vex", leader=True)

    def drawn(piece, pose=Pose.STANDING):
        draw_figure(cell := Canvas(*size, palette), Named(piece, "zq"), 1, pose=pose)
        assert all(cell.segments(y, 0, cell.width) for y in range(cell.height))
        return drawable(text(cell), terminal.glyphs), cell.rows

    for who in (*arena.patrons, *strangers):
        fresh = Piece(who, 1, 0, who.hit_points)
        assert "Zq" in drawn(fresh)[0] and "ZQ" in drawn(fresh._replace(side=2))[0]
        assert drawn(fresh._replace(hit_points=who.hit_points - 1))[0] != drawn(fresh)[0]
        assert drawn(fresh, Pose.REELING) != drawn(fresh)
        draw_fallen(floor := Canvas(*size, palette), fresh, 1)
        assert text(floor).strip()
    assert all("?" not in drawn(Piece(arena.troopers[0], TROOPERS, 0, 1), pose)[0] for pose in Pose)


def test_looks_follow_name_abilities_and_size():
    plain = look_of(figure(name="Odo"), False)
    assert look_of(figure(name="Odo the Wookiee"), False).head == look_of(figure(name="Ewok"), False).head != plain.head
    assert look_of(figure(Ability.DROID, name="Odo"), False).head != plain.head
    assert look_of(figure(Ability.PARRY, name="Odo"), False).prop and not plain.prop
    assert len({look_of(figure(hit_points=size), False).body for size in (10, 20, 60)}) == 3


def test_neighbours_in_letters_never_run_together():
    draw_fight(picture := canvas(16, 1), position("WXYZABGH").fight)
    assert text(picture) == "W X Y Z A'B'g ha"
    draw_fight(picture := canvas(9, 1), position("AWG").fight)
    assert text(picture) == "Aa WA ga "


def test_a_position_is_drawn_in_sprites_if_they_fit():
    draw_fight(picture := canvas(18, 6), position("A.W .o.").fight)
    assert text(picture).count("••") == 2 and text(picture).splitlines()[1].index("WA") == 14


def test_furniture_suffers_from_a_blow_beside_it_and_from_being_walked_over():
    bout = position("AWo.o B.... Xo...")
    assert not commentary_of(play(position("AWo"), "1 act a1 attack b1, roll 2")).wrecked
    assert commentary_of(play(bout, "1 act a1 attack b1, roll 15")).wrecked == 1 << named("c1")
    assert commentary_of(play(position("Ao... ....W"), "1 act a1 b1 c1")).wrecked == 1 << named("b1")


@pytest.mark.parametrize("terminal", TERMINALS)
@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
async def test_a_short_brawl_shows_people_the_goal_and_the_round_from_start_to_finish(size, terminal):
    async with playing(short(), size=size, terminal=terminal) as player:
        rival, screens = player.view.setup.seats[1].name, []
        while not player.night.between:
            screens.append(player.text)
            grid = player.screen.query_one(Grid)
            listing = isinstance(player.view.question, Recalling | Summoning)
            assert listing or grid.size.region.contains_region(grid._map)
            if player.screen.board.orders.activation:
                assert grid._square[1] >= (2 if size[0] < 80 else 3)
                assert f"Fell {rival} to win" in player.text
                assert f"Round {player.view.fight.round} of {player.view.fight.last_round}" in player.text
            await let_the_coach_move(player)
        assert "Rematch" in player.text
        assert not re.search(rf"our Ana|You (hits|has|goes|is)|'s {rival}", "".join([*screens, player.text]))


async def test_no_points_are_promised_for_a_leader_and_its_fall_is_a_knockout(saves):
    bout = in_person("AW.. B..X", W=figure(hit_points=10, cost=17))
    async with playing(opened(saves, bout), terminal=Terminal("16")) as player:
        await player.press("5")
        assert re.search(r"WA W +55% +55% +KO", player.text) and "knocks out 55%" in player.text
        assert "17" not in player.text and "x_x" not in player.text
        await player.press("2")
        assert "17" not in player.text
    async with playing(opened(saves, play(bout, "1 act a1 attack b1, roll 19")), terminal=Terminal("16")) as player:
        assert re.search(r"A ✕ W +KO", player.text)
        assert player.text.index("^o^") < player.text.index("x_x")


async def test_a_phone_keeps_the_whole_room_while_choosing_who_starts_and_while_the_coach_speaks():
    async with playing(short("s3"), size=(45, 24)) as player:
        while not (player.night.between or isinstance(player.view.question, Starting)):
            await let_the_coach_move(player)
        grid, (_, effect) = player.screen.query_one(Grid), player.screen.board.event_words
        assert effect in " ".join(player.text.split()) and "Go second" in player.text
        for words in ("", "Brief.", "At length. " * 14):
            if words:
                player.screen.speak("Coach", words)
            await player.rest()
            names = grid._map.shrink((1 if words.startswith("At length") else 0, 0, 0, 0))
            assert grid._square[1] == 2 and grid.size.region.contains_region(names)
        steps = len(player.moves)
        await player.click("Go second")
        assert player.moves[steps] == "second"


@pytest.mark.parametrize(("size", "flag"), [((45, 24), "%✕"), ((80, 24), "provokes")])
async def test_the_targets_flag_an_attack_whose_walk_provokes(saves, size, flag):
    async with playing(opened(saves, in_person("AW...X ...... ......")), size=size) as player:
        assert len(player.screen.board.orders.targets) == 2 and player.text.count(flag) == 1


@pytest.mark.parametrize("height", [24, 26, 28])
async def test_a_knockout_is_never_folded_out_of_the_result(saves, height):
    frail = {letter: figure(hit_points=10) for letter in "WXYZ"}
    bout = in_person("AW BX CY DZ", **frail)
    play(bout, "1 act a2 attack b2, roll 19, 1 act a2, 1 act a3 attack b3, roll 19, 1 act a3, 2 act b1, 2 act b4")
    play(bout, "1 act a4 attack b4, roll 19, 1 act a4, 1 act a1 attack b1, roll 19")
    async with playing(opened(saves, bout), size=(80, height)) as player:
        assert re.search(r"A ✕ W +KO|A knockout, and 3 more", player.text)


def test_a_review_names_a_choice_as_yours_and_counts_in_no_points():
    view = rolled(19, "A..W B..X").view(2)
    advice = COACH.review(view, next(move for move in view.moves() if str(move) == "second"))
    assert advice.made == "You chose to go second." and not (COACH.unit or "point" in advice.why)
    view = position("AW.. ....").view(1)
    worst = max((move for move in view.moves() if move.path), key=lambda move: COACH.cost(view, move))
    assert COACH.review(view, worst).why == "Your walk provokes 1 free attack. This provokes none."


async def test_looking_back_draws_the_coachs_move_on_the_map():
    async with playing(short()) as player:
        while not player.night.between:
            await let_the_coach_move(player)
        await player.press("h")
        await player.until(lambda: isinstance(player.screen, ReplayScreen) and not player.screen._working)
        screen = player.screen
        place, point = next((n, p) for n, p in enumerate(screen.replay) if isinstance(p.move, Act) and p.move.action)
        screen.go_to(place)
        await player.until(lambda: screen.model.frame is point.frame)
        better = next(move for move in point.frame.view.moves() if move.path and not move.action)
        screen.board.take_advice(better)
        assert (screen.board.orders.stands, screen.board.cursor) == (better.end, better.end)
        assert "▸" in text(screen.query_one(Grid)._paint_afresh())
        await player.press("end")
        assert screen.board.orders is None

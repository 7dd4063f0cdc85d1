"""Nobody peeks: the player learns only what their own trick shows, and a champion nothing at all."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.career import coach, glimpses
from sabacc_tui.career.cheating import Accuse, AskCoach, TakeOption, UseTrick
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.table import VisitTable
from sabacc_tui.career.tricks import CHAMPIONS_TRICKS, MIRROR, SLEEVE, TRICKS
from sabacc_tui.career.visit import CHAMPION, PLAYER
from sabacc_tui.catalog import begin
from sabacc_tui.engine.bout import Foresight
from sabacc_tui.engine.steps import Illegal, Luck
from sabacc_tui.model.night import TableOptions
from sabacc_tui.table.opening import new_table
from tests.career.playing import (
    can_use,
    cantina_of,
    each_game,
    found,
    offered,
    play,
    play_out,
    reckless,
    step,
    table_at,
)
from tests.helpers import ME, advance, answer, plan


def twin_bout(table, luck, card=None):
    """The bout with one piece of luck changed, perhaps to this card, if the player couldn't tell."""
    steps, bout, seat = table.bout.steps, begin(table.bout.setup), table.seat_of(PLAYER)
    at = luck.choice([at for at, step in enumerate(steps) if isinstance(step, Luck)])
    with suppress(Illegal, ValueError):
        for earlier in steps[:at]:
            bout.apply(earlier)
        bout.fall(bout.chance().deck.index(card) if card else luck.randrange(bout.chance().ways))
        for later in steps[at + 1 :]:
            bout.apply(later)
        takes_marked = str(getattr(bout.steps[at], "card", "")) in table.hand.marked
        if bout.steps != steps and bout.view(seat) == table.bout.view(seat) and not takes_marked:
            return bout
    return None


def twin_table(table, bout, seed):
    """With another bout and seed, and the opposite answer to whether the champion has cheated."""
    hand = replace(table.hand, champion_cheated=not table.hand.champion_cheated)
    visit = replace(table.visit(), cheating=replace(table.cheating, hand=hand, champions_uses=99))
    twin = VisitTable(table.terms, visit, replace(table.night, seed=seed), bout)
    twin.format = table.format
    twin.advance()
    return twin


def shown(table):
    frame = replace(table.frame(PLAYER), question=None)
    return frame, coach.about_tricks(frame), coach.with_the_marked_card(frame, Stand())


@each_game
def test_a_frame_and_its_advice_are_the_same_whatever_the_secrets(game):
    compared, luck = 0, Random(game)
    for seed in range(40):
        table = table_at(cantina_of(game, cheats=50), *TRICKS, duel=bool(seed % 2), seed=str(seed))
        choose = reckless(luck)
        while compared < 40 and not table.night.ended:
            frame = table.frame(PLAYER)
            at_rest = frame.view.my_move and not (frame.offer or frame.mirrored or table.night.brawling)
            if at_rest and table.bout.chances_fallen and (bout := twin_bout(table, luck)):
                assert shown(twin_table(table, bout, "another")) == shown(table)
                compared += 1
            step(table, choose)
    assert compared == 40


@pytest.mark.parametrize("game", ["sabacc", "spike", "coruscant"])
def test_a_sleeves_offer_does_not_show_that_a_rival_holds_its_card(game):
    table, luck = found(cantina_of(game), SLEEVE.key, wanted=offered(SLEEVE)), Random(game)
    for _ in range(50):
        for option in table.frame(PLAYER).offer.options[1:]:
            if (bout := twin_bout(table, luck, option.card)) and option.card not in bout.chance().deck:
                assert shown(twin_table(table, bout, table.night.seed)) == shown(table)
                return
    raise AssertionError


@each_game
@pytest.mark.parametrize("trick", CHAMPIONS_TRICKS)
def test_a_champion_judges_luck_from_their_own_view_alone(game, trick, monkeypatch):
    judged, appraise = [], glimpses.appraise
    monkeypatch.setattr(glimpses, "appraise", lambda view: judged.append(view) or appraise(view))
    for seed in "abc":
        table = play_out(table_at(cantina_of(game, trick=trick, cheats=100), duel=True, seed=seed))
    assert {(view.seat, view.foresight) for view in judged} == {(table.seat_of(CHAMPION), Foresight())}


def test_what_a_trick_shows_is_in_nobody_elses_frame_and_no_bots_view():
    table = found(cantina_of("spike"), MIRROR.key, duel=True, wanted=can_use(MIRROR))
    play(table, UseTrick(MIRROR.key))
    for other in (CHAMPION, None):
        frame = table.frame(other)
        assert (isinstance(frame, VisitFrame), frame.view.foresight) == (False, Foresight())
    assert table.bout.view(table.seat_of(PLAYER)).foresight == Foresight()


@each_game
def test_no_other_table_takes_a_careers_moves(game):
    for room in (None, TableOptions(ME)):
        table = new_table(replace(plan(), game=game), room=room)
        table.advance()
        while table.night.settled or not table.frame(ME).view.my_move:
            advance(table)
        before = table.save()
        for move in (UseTrick(MIRROR.key), TakeOption(0), Accuse(), AskCoach()):
            with pytest.raises(Illegal):
                answer(table, move)
        assert table.save() == before

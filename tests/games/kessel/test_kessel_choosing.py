"""The house rule under which seats choose their tokens."""

import json
from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.description.viewpoint import Viewpoint
from sabacc_tui.games.kessel.description import describe_table
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import BadStep, Record
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.table.looking_back import costliest, replay_of
from sabacc_tui.table.opening import NightPlan, new_table, save_from, table_from
from sabacc_tui.table.programs import question
from tests.games.kessel.tables import dealt
from tests.helpers import ME, ROOT, advance, answer, finish_hand, play, setup
from tests.ui.driving import playing

MINE, BEST = "choose embargo immunity markdown", "choose general-audit immunity target-audit"
RULES = house_rules({"kessel_choose_tokens": True, "brawls": "never"})
PLAN = NightPlan("kessel", "Kira", 3, "novice", RULES, "a")


def choosing(**rules):
    return begin(setup([300] * 3, "kessel", kessel_choose_tokens=True, **rules))


def test_seats_choose_in_any_order_and_then_all_is_face_up():
    bout = play(choosing(), f"3 {MINE}, 1 choose markdown immunity embargo")
    assert bout.waiting_for() == (2,)
    assert [len(held) for held in bout.view(3).facts()["tokens"]] == [0, 0, 3]
    play(bout, f"2 {BEST}")
    held = [" ".join(("choose", *tokens)) for tokens in bout.view(None).facts()["tokens"]]
    assert held == [MINE, BEST, MINE] and bout.chance()
    assert bout.steps_seen_by(2) == [f"3 {MINE}", f"1 {MINE}", f"2 {BEST}"]


def test_a_choice_is_secret_until_all_have_chosen():
    one, other = play(choosing(), f"1 {MINE}"), play(choosing(), f"1 {BEST}")
    assert all(one.view(seat) == other.view(seat) for seat in (None, 2, 3))
    assert one.public_report() == other.public_report()
    asked = json.loads(json.dumps(question(one, 2)))
    assert question(one, 2) == question(other, 2)
    assert (asked["steps"], len(set(asked["moves"]))) == (["1 choose ?"], 560)


def test_with_no_tokens_there_is_nothing_to_choose():
    assert choosing(kessel_tokens=0).chance()


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("2 choose refund", "Choose 3 tokens, not 1"),
        ("2 choose", "Choose 3 tokens, not 0"),
        ("2 choose refund embargo refund", "must all be different"),
        ("2 choose refund embargo luck", "'luck' is no token"),
        ("2 stand", "Choose 3 tokens first"),
        ("token 2 refund", "A move by seat 2 comes next"),
        (f"1 {BEST}", "nothing for you to do"),
    ],
)
def test_a_bad_choice_gets_its_number_and_its_reason(step, reason):
    with pytest.raises(BadStep, match=f"Step 2, .*{reason}"):
        Record(choosing().setup, (f"1 {MINE}", step)).replay()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_every_bot_the_coach_and_the_clock_choose_legally(count):
    view = choosing(kessel_tokens=count).view(2)
    moves = [bot(view, Random(seed)) for bot in GAMES["kessel"].bots().values() for seed in range(5)]
    assert {*moves, view.safe_move(), GAMES["kessel"].coach().advise(view).best} <= set(view.moves())


def test_a_night_resumes_in_mid_choice_and_can_be_looked_back_on():
    table = new_table(PLAN)
    table.advance()
    answer(table, table.bout.parse(f"1 {MINE}").move)
    resumed, remark = table_from(advance(table).save())
    assert (remark, len(resumed.waiting_for())) == ("", 1)
    assert finish_hand(resumed).save() == finish_hand(table).save()
    replay = replay_of(table.save(), ME)
    assert str(replay[0].move) == MINE
    assert costliest(replay[:3]) is None


def test_token_plays_are_among_the_choices():
    bout = dealt("26", "34", "11", tokens=["target-tariff"])
    frame = table_from(save_from(Record.of(bout), ROOT))[0].frame(ME)
    choices = describe_table(Viewpoint(frame, frame.view, frame.view.voice, False)).choices
    assert {choice.move for choice in choices if not choice.refusal} == set(frame.view.moves())
    assert (choices[-1].label, choices[-1].detail) == ("Target Tariff on Seat3", "Seat3 loses 2 chips.")


async def test_a_phone_shows_every_meaning_and_chooses_by_taps():
    async with playing(PLAN, size=(45, 24)) as player:
        seen = player.text
        for _ in range(3):
            await player.click("tap for more")
            seen += player.text
        assert all(meaning in seen for meaning in MEANINGS.values())
        for name in ("General Audit", "Target Audit", *["tap for more"] * 2, "Markdown", "Embargo", "Take these"):
            await player.click(name)
        assert player.moves == [MINE]


async def test_too_few_are_refused_and_the_coach_ticks_its_own():
    async with playing(PLAN) as player:
        await player.press("space", "enter")
        assert "Choose 3 tokens, not 2." in player.text and player.moves == []
        await player.press("h", "enter")
        assert player.moves == [BEST]


async def test_the_last_choice_is_offered_first_after_quitting():
    async with playing(PLAN) as player:
        await player.press("space", "space", "up", "up", "up", "space", "up", "space", "enter")
        assert player.moves == [MINE]
    async with playing(PLAN, tokens=read_settings(Profile.local().settings_file).tokens) as player:
        assert player.text.index("[x] Embargo") < player.text.index("[ ] General Audit")
        await player.press("enter")
        assert player.moves == [MINE]


async def test_a_last_choice_is_its_players_own_and_unknown_tokens_are_passed_over():
    last = ({"name": "Ben", "chose": ("embargo",)}, {"name": "Kira", "chose": ("luck", "markdown")})
    async with playing(PLAN, tokens=last) as player:
        await player.press("enter")
        assert player.moves == ["choose general-audit immunity markdown"]
        assert player.app.settings.last_tokens("Ben") == ("embargo",)


async def test_a_friend_at_the_keyboard_sees_nothing_of_the_choice_before():
    async with playing(replace(PLAN, friends=("Ben",))) as player:
        await player.press("enter")
        first = player.night.me.name
        await player.press("up", "space", "enter", "space", "enter")
        assert player.night.me.name != first and "[ ] Direct Transaction" in player.text
        await player.press("enter")
        assert ["direct-transaction" in last["chose"] for last in player.app.settings.tokens] == [False, True]

"""Brawls in lines, played from the text alone."""

import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

from sabacc_tui.description.asking import Ask, Unclear
from sabacc_tui.description.lines import FOR_ME
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.games.brawl.arenas import short_arena
from sabacc_tui.games.brawl.lines import LINES
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.plain.lesson import learn
from sabacc_tui.plain.table import sit_down
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import Record
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.opening import NightPlan, open_new, open_saved, save_from
from sabacc_tui.table.table import Table
from tests.games.brawl.sketch import figure, first_figure, position, rolled
from tests.helpers import play
from tests.plain.talking import MARKS, choices_in, talk

ROOM = "........ .A.W..G. ........ .B....X. ........"


def brawl(seed="lines", short=True, **rules):
    venue = short_arena() if short else None
    plan = NightPlan("brawl", "Kira", 2, "novice", house_rules(rules), seed, venue=venue, length=1)
    return partial(sit_down, opened=open_new(Profile.local().saves, plan))


def frame_of(bout):
    night = save_from(Record(bout.setup), Path("Table")).night
    frame = Table(night, bout).frame(night.sitting[0], None)
    return Frame(None, bout.view(1), frame.night)


def typed(bout, *answers):
    ask = LINES.ask(frame_of(bout))
    for answer in answers:
        ask = ask.answer(answer)
    return ask


def command(bout, line):
    name, _, rest = line.partition(" ")
    return LINES.commands(frame_of(bout))[name].run(rest)


def at_random(rng):
    def answer(said):
        if labels := choices_in(said):
            return str(rng.choice([place for place, label in enumerate(labels, 1) if label != "play for me"]))
        return re.findall(r"such as (\w+)", said)[-1]

    return answer


@pytest.mark.parametrize(("seed", "short"), [*((seed, True) for seed in range(6)), (0, False), (1, False)])
async def test_any_listed_choices_play_a_brawl_to_its_end_in_plain_words(seed, short):
    said = await talk(brawl(str(seed), short, brawl_rounds=3), then=at_random(Random(seed)), most=2000)
    assert "The night is over." in said and not re.search("isn't|could be more", said)
    assert not MARKS.findall(re.sub("^> ", "", said, flags=re.MULTILINE))


def moves_under(ask):
    """Every move that listed choices lead to, checking that each label can be typed as well as its number."""
    assert ask.read or ask.listed
    for choice in ask.listed:
        then = choice.taken()
        assert str(ask.answer(choice.label)) == str(then)
        if isinstance(then, Ask):
            yield from moves_under(then)
        elif isinstance(then, Move):
            yield then


@pytest.mark.parametrize("event", Confusion)
def test_under_every_event_each_listed_choice_leads_to_a_legal_move(event):
    rng, bout = (
        Random(event.name),
        rolled(event.sums[0], "AW.. .B.. ..XG", A=figure(Ability.GRENADES, Ability.MIGHTY_SWING)),
    )
    while bout.fight.round < 4 and not bout.result:
        if chance := bout.chance():
            bout.fall(rng.randrange(chance.ways))
            continue
        view = bout.view(seat := bout.waiting_for()[0])
        moves = list(moves_under(typed(bout))) if seat == 1 else view.moves()
        assert moves and not any(map(view.refusal, moves))
        bout.apply(Play(seat, rng.choice(moves)))


@pytest.mark.parametrize(
    ("total", "words", "step"),
    [
        (15, "grenade w", "grenade b1"),
        (17, "bribe w", "bribe b1"),
        (18, "sucker punch your b", "attack a2"),
        (21, "jab w", "jab b1"),
    ],
)
def test_each_kind_of_blow_can_be_named(total, words, step):
    sketch, able = "AW B.", figure(Ability.GRENADES, Ability.MIGHTY_SWING)
    assert str(typed(first_figure(total, sketch, A=able), "a", words)) == f"act a1 {step}"


def test_a_walk_tells_what_it_provokes_and_who_could_reach_before_it_is_made():
    bout = position("AW.......G")
    assert str(typed(bout, "attack w")) == "act a1 attack b1"
    bout = position("WA........G")
    for words in ("go to d1", "approach g", "retreat from w"):
        warning = typed(bout, words)
        assert "The walk provokes Vex's W, 55% for 10." in warning.words and "could reach it" in warning.words
        assert warning.answer("1") is False and not bout.view(1).refusal(warning.answer("2"))
    assert "Vex's W could reach it" in typed(bout, "go to d1").words
    assert "no enemy could reach it" in typed(bout, "approach g").words.lower()


def test_a_safe_walk_needs_no_second_answer_and_a_bad_square_makes_no_move():
    bout = position("A..................W")
    assert str(typed(bout, "go b1")) == "act a1 b1"
    for square, why in {"t1": "taken by Vex's W", "s1": "too far", "z9": "no place", "a1": "taken by your A"}.items():
        with pytest.raises(Illegal, match=f"{square} is {why}.* from a1, up to 12 "):
            typed(bout, f"go to {square}")
    with pytest.raises(Illegal):
        typed(bout, "go to nowhere")


def test_a_choice_is_not_picked_by_its_odds():
    bout = position("AW.......G")
    assert "attack Vex's W, 55% for 10 of 30" in str(typed(bout))
    for words in ("attack 10", "attack 55", "attack for"):
        with pytest.raises(Unclear):
            typed(bout, words)


def test_the_coach_can_play_once_a_figure_is_chosen():
    assert typed(position(ROOM), "1", "play for me") is FOR_ME


def test_troopers_are_counted_in_words():
    ask = typed(rolled(20, ".... .... A..W"))
    assert ask.listed[0].label.startswith("call ") and not re.search(r"\d", "".join(one.label for one in ask.choices))


async def test_the_odds_and_changing_sides_are_explained_once_and_a_card_table_s_words_answer():
    said = await talk(brawl("eyes"), "1", "targets", "hand", "pot")
    assert said.count("joins your rival") == said.count("65% chance of 10 damage") == 1
    assert "hit points, yet to act" in said.split("> hand")[1] and "> pot\nThis brawl is for" in said


def test_a_figure_can_attack_from_a_square_that_it_names():
    assert str(typed(position("A.. ..W ..."), "go to b3", "attack w")).endswith("b3 attack c2")


def test_troopers_of_one_name_are_told_apart_alike_in_questions_and_in_what_is_told():
    bout = play(rolled(20, ".... .... A..W"), "1 summon storm storm, 1 place a1, 1 place b1, 2 second")
    assert [label.split(",")[0] for label in choices_in(str(typed(bout)))][1:3] == [
        "the Stormtrooper on a1",
        "the Stormtrooper on b1",
    ]
    move = next(moves_under(typed(bout, "storm b1")))
    play(bout, f"1 {move}, roll 1")
    told = bout.view(1).log[-1].tell_briefly(bout.view(1).voice)
    assert re.match(r"The Stormtrooper on \w\d misses", told)
    assert "Stormtrooper on a1" in command(bout, "look storm a1") and "isn't one" in command(bout, "look storm")


def test_the_room_is_told_in_words():
    bout = position(ROOM, acted="B", points=(4, 9), W=figure(Ability.PARRY))
    assert command(bout, "squad") == "Your A on b2, 30 hit points, yet to act. Your B on b4, 30 hit points."
    assert command(bout, "score") == "Round 2, 9 to 4 for Vex."
    assert all(
        words in command(bout, "look at d2") for words in ("Vex's W on d2, 2 from your A", "Defense 15", "Parry:")
    )
    assert command(bout, "look c2") == "Nobody is on c2, beside your A and Vex's W."
    assert command(bout, "look z9") == "Nobody can stand on z9."
    assert "Attack Vex's W: 28% for 10 of 30, from c2" in command(bout, "targets")


async def test_setting_up_is_brief_and_the_coach_can_play(saves):
    said = await talk(brawl(short=False), "quick", "play for me")
    assert len(said.split("> ")[1].split("Round 1")[0].split()) < 40
    assert sum(step.startswith("1 ") for step in saves.latest().save.record.steps) == 2


async def test_no_command_and_no_nonsense_makes_a_move(saves):
    await talk(brawl(), "1")
    before = saves.latest().save.record.steps
    asked = (
        "",
        "squad",
        "look",
        "look me",
        "look zz",
        "targets",
        "odds",
        "score",
        "table",
        "hint",
        "rules",
        "3",
        "back",
    )
    said = await talk(partial(sit_down, opened=open_saved(saves, saves.latest().file)), *asked, "0", "99", "xyzzy")
    assert saves.latest().save.record.steps == before and "Round 1 of 3" in said.split("> ")[0]
    assert not MARKS.findall(re.sub("^> ", "", said, flags=re.MULTILINE)) and "3 to 5 or 37 to 39" in said


async def test_the_lesson_asks_the_real_questions():
    said = await talk(partial(learn, game="brawl"), "1", "dug", "first", "retired", "thug", "attack quarren")
    assert "Not this time." in said and "making it 4 to 0 for you" in said and "capitals" not in said

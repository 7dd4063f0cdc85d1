"""Whole nights in lines, played from the text alone."""

import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.description.asking import Ask
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.lesson import learn
from sabacc_tui.plain.table import LineTable, sit_down
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.table.host import Host
from sabacc_tui.table.opening import NightPlan, open_new, open_saved, save_from
from sabacc_tui.table.table import Table
from tests.games.every_game import EVERY_GAME
from tests.games.test_secrets import all_redeals, secrets_of
from tests.plain.talking import MARKS, choices_in, talk, turns_told
from tests.ui.driving import playing

CARD_GAMES = [name for name, game in GAMES.items() if game.mixes]


def night(game="sabacc", seed="lines", seats=5, hands=0, bots="novice", **rules):
    plan = NightPlan(game, "Kira", seats, bots, house_rules({"brawls": "never"} | rules), seed, length=hands)
    return partial(sit_down, opened=open_new(Profile.local().saves, plan))


def steps():
    return Profile.local().saves.entries()[0].save.record.steps


def at_random(rng):
    def answer(said):
        if "Type their numbers" in said.splitlines()[-1]:
            return rng.choice(["1", "1 2 3", "back"])
        if labels := choices_in(said):
            return str(rng.choice([place for place, label in enumerate(labels, 1) if label != "end night"]))
        return re.findall(r"(\d+) to \d", said)[-1]

    return answer


@pytest.mark.parametrize("game", CARD_GAMES)
@pytest.mark.parametrize("seed", range(3))
async def test_any_listed_choices_play_a_night_to_its_end_in_plain_words(game, seed):
    own = list(GAMES[game].presets.values())
    rules = own[seed % len(own)].changes if own else {}
    said = await talk(night(game, str(seed), 3, hands=2, **rules), then=at_random(Random(seed)), most=2000)
    assert "The night is over." in said and "isn't one of" not in said
    assert not MARKS.findall(re.sub("^> ", "", said, flags=re.MULTILINE))


@pytest.mark.parametrize("game", CARD_GAMES)
async def test_no_command_and_no_nonsense_makes_a_move(game):
    await talk(night(game))
    before = steps()
    asked = ("", "hand", "table", "pot", "odds", "last", "hint", "help", "rules", "1", "back", "back")
    nonsense = ("0", "99", "xyzzy", "\x1b[2J", "[b]", "1 1 1", "-1", "a" * 5000)
    saves = Profile.local().saves
    said = await talk(partial(sit_down, opened=open_saved(saves, saves.latest().file)), *asked, *nonsense)
    assert [step for step in steps() if step.startswith("1 ")] == [step for step in before if step.startswith("1 ")]
    answers = re.split(r"^> .*\n", said, flags=re.MULTILINE)
    assert all(choices_in(answer) == choices_in(answers[0]) for answer in answers[-len(nonsense) :])
    assert not MARKS.findall("".join(answers))


async def test_a_hint_can_be_accepted_once():
    said = await talk(night(), "accept", "hint", "accept", "accept")
    assert said.count("Type hint first.") == 2 and sum(step.startswith("1 ") for step in steps()) == 1


async def test_a_bet_takes_any_allowed_amount_and_says_why_not():
    said = await talk(night(), "bet 10", "bet 3000", "bet lots", "2", "9")
    assert all(words in said for words in ("multiple of 3", "only 297", "Type a number", "You bet 9."))


async def test_a_five_seat_turn_is_under_sixty_words():
    turns = [
        turn for seed in range(8) for turn in await turns_told(night(seed=str(seed), hands=4, bots="regular"), seed)
    ]
    assert len(turns) > 50 and max(len(turn.split()) for turn in turns if turn.count("Your bet.") < 2) < 60


async def test_a_night_goes_back_and_forth_between_lines_and_screens(saves):
    await talk(night(), "check")
    async with playing(open_saved(saves, saves.latest().file)) as player:
        assert player.moves == ["check"]
        await player.press("f" if player.view.to_see else "s")
        made, cards = player.moves, player.view.cards
    said = await talk(partial(sit_down, opened=open_saved(saves, saves.latest().file)), "hand")
    assert len(made) == 2 and all(card.rank in said for card in cards)


async def test_a_night_at_a_shared_keyboard_is_refused_since_lines_hide_nothing(saves):
    plan = NightPlan("sabacc", "Kira", 3, "novice", house_rules({}), friends=("Han",))
    with pytest.raises(BadFile, match="can't hide"):
        await talk(partial(sit_down, opened=open_new(saves, plan)))


@pytest.mark.parametrize("game", GAMES)
async def test_a_lesson_is_finished_from_its_text(game):
    said = await talk(partial(learn, game=game), "xyzzy", then=lambda said: "1")
    assert "That's the lesson." in said and read_settings(Profile.local().settings_file).lessons == (game,)
    assert not re.search(r"\b(press|tap|click|tab|key)\b", said, re.IGNORECASE)


def everything_in(ask):
    """A question with all that it leads to."""
    further = (everything_in(choice.then) for choice in ask.choices if isinstance(choice.then, Ask))
    return [str(ask), ask.odds and ask.odds(), [(one.about, one.refusal) for one in ask.choices], *further]


def said_to(seat, setup, steps):
    """All that is told to a seat or a spectator as a bout is played, and all that they could then ask."""
    said, night = [], save_from(Record(setup), Path("Table")).night
    table = Table(night, begin(setup))
    host = Host(table, None)
    console = Console(Profile.local(), None, said.append)
    lines = LineTable(console, host.seat(*([night.sitting[seat - 1]] if seat else [])))
    for step in steps:
        table.bout.apply(step)
    lines.source.show(None)
    lines.take_frames()
    lines.say_news()
    commands = lines.commands()
    said += [commands[name].run("") for name in commands if name not in ("hint", "rules", "menu")]
    return said + (everything_in(lines.question()) if lines.frame.question else [])


@pytest.mark.parametrize("game", EVERY_GAME)
def test_nothing_that_is_said_depends_on_a_secret(game, tiny_game):
    for setup, seat, real, other in all_redeals(game)[::3]:
        assert said_to(seat, setup, other) == said_to(seat, setup, real)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_a_planted_leak_would_be_heard(game, monkeypatch):
    for plant in secrets_of(game).LEAKS:
        plant(monkeypatch)
    assert any(said_to(seat, setup, one) != said_to(seat, setup, two) for setup, seat, one, two in all_redeals(game))


async def test_a_drawn_kessel_card_is_told_again_on_coming_back(saves):
    [card] = re.findall(r"> draw sand\nYou get a (Sand \w+)", await talk(night("kessel"), "draw sand"))
    assert f"You have drawn a {card}." in await talk(partial(sit_down, opened=open_saved(saves, saves.latest().file)))


async def test_naming_one_coruscant_card_keeps_none():
    said = await talk(night("coruscant", "eyes"), then=lambda said: None)
    first_card = re.search(r"1 keep ((?:plus|minus) \d+)", said)[1]
    await talk(night("coruscant", "eyes"), f"keep {first_card}", "keep 1")
    assert not [step for step in steps() if step.startswith("1 ")]


async def test_a_card_is_named_by_its_value_and_a_move_by_its_word_in_a_record():
    said = await talk(night(seed="a", field=True), "check", "see", "switch -13", "pass")
    mine = [step for step in steps() if step.startswith("1 ")]
    assert mine == ["1 check", "1 see", "1 switch demise", "1 pass"], said

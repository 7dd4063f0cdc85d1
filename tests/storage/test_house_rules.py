from dataclasses import fields

import pytest

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.house_rules import all_rules, by_owner, flattened, house_rules, presets
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.house_rules import read_rules, write_rules


@pytest.fixture
def file(tmp_path):
    return tmp_path / "house-rules.toml"


def refusal(file, text):
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(BadFile) as caught:
        read_rules(file)
    assert str(file) in str(caught.value)
    return caught.value


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("", {}),
        ("# nothing yet", {}),
        ("Hand_Size = 3", {"hand_size": 3}),
        ("Hand Size = 1", {"hand_size": 1}),
        ("handsize = 3", {"hand_size": 3}),
        ("[ House Rules ]\n  BOMB OUT  penalty='handpot'", {"bomb_out_penalty": "hand-pot"}),
        ("houserules = { Hand Size = 1, shift on = [1, 3] }", {"hand_size": 1, "shift_on": (1, 3)}),
        ("House Rules . Max Turns = 9", {"max_turns": 9}),
        ("Rebuys = FALSE", {"rebuys": False}),
        ('shift_timing = "AnyTime"', {"shift_timing": "any-time"}),
        ('hand-size = "3"', {"hand_size": 3}),
        ('bomb_out_penalty = "Hand Pot"', {"bomb_out_penalty": "hand-pot"}),
        ('bomb_out_penalty = "hand_pot"', {"bomb_out_penalty": "hand-pot"}),
        ('shift_die = "d8"', {"shift_die": 8}),
        ("shift_on = 1", {"shift_on": (1,)}),
        ("shift_on = []", {"shift_on": ()}),
        ("[rules]\nhand_size = 1", {"hand_size": 1}),
        ("tension = 3\n[house_rules]\nrebuys = false", {"tension": 3, "rebuys": False}),
    ],
)
def test_a_typed_file_means_what_it_seems_to(file, text, meant):
    file.write_text(text)
    assert read_rules(file) == house_rules(meant)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hand_size = 4", "hand_size is 4, but must be a whole number from 1 to 3"),
        ("hand_size = true", "hand_size is true"),
        ("hand_size = 2.5", "hand_size is 2.5"),
        ("rebuys = 1", "true or false"),
        ("hand_sise = 2", "Did you mean hand_size?"),
        ("wookiees = 2", "not a known key"),
        ("[table]\nhand_size = 2", "not a known key"),
        ('bomb_out_penalty = "pot"', '"ante" or "hand-pot"'),
        ("shift_die = 1", "2 to 100"),
        ("shift_on = [7]", "shift_die is 6 by default"),
        ("shift_on = [0]", "shift_on"),
        ("shift_on = [1, 1]", "twice"),
        ("max_turns = 4", "call_turn is 5 by default"),
        ("max_turns = 51", "to 50"),
        ("bet_limit = 10", "multiple of 3"),
        ("starting_ante = 0", "from 3"),
        ("starting_ante = 303", "starting_credits is 300 by default"),
        ("starting_credits = 3000003", "3,000,000"),
        ("sabacc_ante = -3", "from 0"),
        ("crowd = 7", "8 to 60"),
        ("tension = 4", "1 to 3"),
        ('brawls = "always"', '"ask" or "never"'),
        ("brawl_stake = 1", "multiple of 3"),
        ("hand_size = 2\nHand-Size = 2", "twice"),
        ("hand_size = 2\n[rules]\nhand_size = 2", "twice"),
        ("Hand Size = 2\nhandsize = 2", "twice"),
        ("Hand Size = 2\nHand Size = 2", "line 2, `Hand Size = 2`. It is given twice"),
        ("hand_size = 2 crowd = 9", "line 1"),
        ("# fine\nhand_size: 2", "line 2"),
        ("brawls = “ask”", "straight quotes"),
        (b"\x89PNG\0\0", "isn't a text file"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="huge"),
        pytest.param("a = " + "[" * 9000, "nested", id="deep"),
        pytest.param("crowd = " + "9" * 9000, "digits", id="long"),
    ],
)
def test_anything_else_is_refused_with_what_is_allowed(file, text, words):
    assert words in str(refusal(file, text))


def test_all_faults_are_listed_at_once(file):
    assert len(refusal(file, "hand_size = 9\nnonsense = 1\nmax_turns = 2").faults) == 3


def test_every_rule_has_one_owner_who_explains_it():
    keys = [key.name for owned in by_owner(HouseRules()) for key in fields(owned) if key.name != "games"]
    assert keys == list(all_rules()) == list(flattened(HouseRules()))


@pytest.mark.parametrize("preset", presets())
def test_a_written_preset_reads_back(file, preset):
    write_rules(file, rules := house_rules(presets()[preset].changes))
    assert read_rules(file) == rules


def test_a_file_from_before_a_rule_was_added_is_not_taken_for_a_typed_one(file):
    write_rules(file, HouseRules())
    file.write_text(file.read_text().rpartition("\n#")[0])
    assert "brawl_stake" not in file.read_text() and write_rules(file, HouseRules()) is None


def test_only_a_typed_file_is_copied_before_it_is_rewritten(file):
    file.write_text("hand_size = 3 # mine")
    assert write_rules(file, HouseRules()).read_text() == "hand_size = 3 # mine"
    assert write_rules(file, house_rules({"hand_size": 1})) is None


def test_a_faulty_file_is_never_overwritten(file):
    file.write_text("hand_size = 9")
    with pytest.raises(BadFile):
        write_rules(file, HouseRules())
    assert file.read_text() == "hand_size = 9"

import re

import pytest

from sabacc_tui.career.cantina import MOST_CANTINAS, Regular, read_cantina
from sabacc_tui.career.content import read_content
from sabacc_tui.career.flaws import flaws
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.catalog import GAMES
from sabacc_tui.cli import main
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import read_record
from tests.career.playing import DIVE, FAULTS, ROAD, SMALLEST, finish_visit, leave, opened, seated, write_cantina
from tests.helpers import ROOT


def test_ours_are_sound_and_their_goals_can_be_met_in_their_games():
    assert (FAULTS, ROAD[-1].key) == ([], "championship")
    for cantina in ROAD:
        assert (len(cantina.goals), list(flaws(cantina))) == (3, [])
        assert {rival.name for rival in (cantina.champion, *cantina.regulars)} <= PATRONS.keys()


def test_the_fixture_opens_whole():
    cantina = read_cantina(ROOT / "saves" / "formats" / "cantina.toml")
    assert (cantina.name, cantina.order, cantina.games, cantina.hands) == ("The Ice House", 25, ("denon", "spike"), 6)
    assert (cantina.buy_in, cantina.most_buy_in, cantina.sabacc_pot, cantina.purse) == (90, 150, 30, 60)
    assert (cantina.regulars, cantina.champion.loses) == ((Regular("Kip", "novice"),), "Deficit logged.")
    assert [(goal.least, goal.most, goal.pays) for goal in cantina.goals] == [(3, None, 21), (1, 0, 30)]
    assert (cantina.rules.bet_limit, cantina.rules.rebuys, cantina.card_back) == (12, False, "#4a90b8")


def test_the_manuals_examples_are_sound():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "career.md").read_text(), re.DOTALL)
    assert {main(["career", "--check", str(write_cantina(example))]) for example in examples} == {0}


def test_it_means_what_it_seems_to_mean():
    plain = read_cantina(write_cantina())
    typed = "[Cantina]\r\n" + SMALLEST.replace("buy_in = 30", 'Buy In = "30"').replace("denon", "Denon").replace(
        "Odo", "odo"
    )
    (file := write_cantina()).write_bytes(typed.encode("utf-16"))
    assert read_cantina(file) == plain


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("buy_in = 30", "buy_in = 31", "buy_in is 31, but must be a multiple of 3"),
        ("buy_in", "by_in", "Did you mean buy_in"),
        ('"denon"', '"brawl"', 'game is "brawl", but must be'),
        ('"novice"', '"novice", trick = "mirror"', 'trick is "mirror", but must be'),
        ('"novice"', '"novice", cheats = 101', "cheats is 101"),
        ("hands = 1", "hands = one", "line 4"),
        ('"novice"', '"mastr"', "champion: level .* Did you mean master"),
        ("hands = 1", "hands = 1\nrules.starting_ante = 33", "Buy in for at least one ante"),
        ("hands = 1", "hands = 1\nrules.starting_credits = 600", "starting_credits has no use here"),
        ("hands = 1", "hands = 1\nrules.hand_size = 9", "hand_size is 9"),
        ("hands = 1", "hands = 1\nmost_buy_in = 3", "Make it no smaller"),
        ("hands = 1", 'hands = 1\nregulars = {name = "ODO", level = "novice"}', "used twice"),
        ("hands = 1", 'hands = 1\ngoals = {trophy = "A", words = "B", tally = "wonn"}', "Did you mean won"),
        ("hands = 1", 'hands = 1\ngoals = {trophy = "A", words = "B", tally = "won", least = 1, most = 2}', "Keep one"),
    ],
)
def test_a_fault_is_named(old, new, fault):
    with pytest.raises(BadFile, match=fault):
        read_cantina(write_cantina(SMALLEST.replace(old, new)))


def with_goal(game, hands, tally, count, more=""):
    text = SMALLEST.replace('"denon"', game).replace("hands = 1", hands)
    return write_cantina(f'{text}goals = {{trophy = "A", words = "B", tally = "{tally}", {count}}}\n{more}')


@pytest.mark.parametrize(
    ("game", "hands", "tally", "most"), [('"kessel"', 2, "kessel_won", 3), ('"spike"', 3, "best_pot", 60)]
)
def test_a_goal_may_ask_for_the_most_that_is_possible_and_no_more(game, hands, tally, most):
    assert not list(flaws(read_cantina(with_goal(game, f"hands = {hands}", tally, f"least = {most}"))))
    [flaw] = flaws(read_cantina(with_goal(game, f"hands = {hands}", tally, f"least = {most + 1}")))
    assert f"{tally} can't pass {most} in a visit. Lower it" in flaw


@pytest.mark.parametrize(("game", "tally"), [('"denon"', "won"), ('"kessel"', "kessel_rounds_won")])
def test_some_counts_have_no_limit(game, tally):
    assert not list(flaws(read_cantina(with_goal(game, "hands = 1", tally, "least = 9"))))


@pytest.mark.parametrize(
    ("game", "tally", "count", "more", "told"),
    [
        ('"kessel"', "won", "least = 1", "", 'goals #1: tally is "won", which no game here counts. Use .*"kessel_won"'),
        ('"spike"', "bombed", "most = 0", "", "no game here counts"),
        ('"denon"', "brawls", "least = 1", 'rules.brawls = "never"', 'Set brawls = "ask"'),
    ],
)
def test_check_names_what_cannot_work_but_it_stays_on_the_road(capsys, game, tally, count, more, told):
    file = with_goal(game, "hands = 1", tally, count, more)
    assert main(["career", "--check", str(file)]) == 1
    assert re.search(told, capsys.readouterr().err)
    assert read_content(file.parent.parent)[0].road[0].name == "The Annex"


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.mixes], ids=lambda game: game.name)
def test_a_title_will_do_for_a_games_name(game, tmp_path):
    assert read_cantina(write_cantina(SMALLEST.replace("denon", game.title))).games == (game.name,)
    assert main(["simulate", game.title.upper(), "--hands", "1", "--records", str(tmp_path)]) == 0
    file = tmp_path / f"{game.name}-0000001.toml"
    record = read_record(file)
    file.write_text(file.read_text().replace(f'game = "{game.name}"', f'game = "{game.title}"'))
    assert read_record(file) == record


def test_yours_join_the_road_or_replace_ours_and_a_faulty_one_is_left_out():
    write_cantina()
    write_cantina(SMALLEST.replace("order = 5", "order = 20"), "docks")
    folder = write_cantina("hands = 0\nordre = 1", "dive").parent
    content, [fault] = read_content(folder.parent)
    assert [content.cantina(key).name for key in ("annex", "docks", "dive")] == ["The Annex", "The Annex", DIVE.name]
    assert (len(content.road), fault.file.name, len(fault.faults)) == (len(ROAD) + 1, "dive.toml", 7)
    assert Keeper(Profile(folder.parent, folder.parent, remote=True)).content.road == ROAD


def test_the_road_has_a_limit():
    for number in range(MOST_CANTINAS):
        folder = write_cantina(name=f"annex-{number}").parent
    content, faults = read_content(folder.parent)
    assert (len(content.road), len(faults)) == (MOST_CANTINAS, len(ROAD))


@pytest.mark.parametrize("length", ['hands = 1\ntie_break = "named"', "knockout = true", "knockout = true\nhands = 2"])
def test_a_file_from_before_duels_passes_its_check_and_plays(length, capsys):
    assert main(["career", "--check", str(write_cantina(SMALLEST.replace("hands = 1", length), "dive"))]) == 0
    assert "and a duel" in capsys.readouterr().out
    write_cantina(SMALLEST.replace("hands = 1", length).replace("order = 5", "order = 10"), "dive")
    leave(visit := seated(opened("old")))
    assert [player.name for player in visit.table.night.players] == ["Ana", "Odo"]
    assert finish_visit(opened()).career.run.stops[0].name == "The Annex"


def test_the_manual_has_our_stakes():
    lines = (ROOT / "docs" / "career.md").read_text().splitlines()
    for cantina in ROAD[:-1]:
        line = next(line for line in lines if line.startswith("|") and f"| {cantina.name} |" in line)
        assert {f"{cantina.buy_in:,}", f"{cantina.purse:,}"} <= {cell.strip() for cell in line.split("|")}

"""The files in `saves/` must open in every later version."""

import tomllib

import pytest

from sabacc_tui.career.file import read_career
from sabacc_tui.games.sabacc.bots.odds import draw_odds
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.model.night import TableOptions
from sabacc_tui.model.rivals import Counts, Rival
from sabacc_tui.model.tallies import EARLIER
from sabacc_tui.schema import BadFile
from sabacc_tui.server.leaderboard import Standing
from sabacc_tui.server.upgrade import read_standing
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.saves import read_save
from sabacc_tui.storage.settings import Settings, read_settings, write_settings
from sabacc_tui.storage.statistics import CountedNight, Statistics
from sabacc_tui.storage.themes import ROLES, read_theme, read_themes
from sabacc_tui.table.opening import open_outside, table_from
from tests.helpers import ME, ROOT, answer, finish_hand
from tests.storage.releases import assert_holds

EXAMPLES = ROOT / "saves"
FORMATS = EXAMPLES / "formats"


@pytest.mark.parametrize("name", ["first-night.toml", "big-pot.toml", "thunder-round.toml", "bar-fight.toml"])
def test_an_example_opens_on_the_players_move_and_is_never_changed(saves, name):
    before = (EXAMPLES / name).read_bytes()
    assert before.startswith(b"checksum")
    opened = open_outside(saves, EXAMPLES / name)
    assert (opened.remark, opened.table.waiting_for(), opened.table.seat_of(ME)) == ("", [ME], 1)
    opened.slot.write(finish_hand(opened.table).save())
    night = saves.latest().save.night
    assert sum(player.net for player in night.players) == -night.sabacc_pot
    assert (EXAMPLES / name).read_bytes() == before


def test_the_big_pot_has_an_array_in_reach(saves):
    view = open_outside(saves, EXAMPLES / "big-pot.toml").table.frame(ME).view
    assert view.sabacc_pot >= 150
    assert any(sorted(hand) == [0, 2, 3] for odds in draw_odds(view) for hand, _ in odds.outcomes)


def test_the_shared_table_fixture_opens_whole_and_plays_on():
    table, remark = table_from(read_save(FORMATS / "shared-table.toml"))
    night = table.night
    assert (remark, night.room) == ("", TableOptions("ana", "novice", "KRAYTS", 30, coach=False))
    assert [(person.name, person.away) for person in night.people] == [("Ana", False), ("Ben", True)]
    assert (night.player("cal").leaving, [bool(player.bot) for player in night.left]) == (True, [True])
    while not table.night.settled:
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)
    assert sum(player.net for player in (*table.night.players, *table.night.left)) == -table.night.sabacc_pot


def test_the_statistics_fixture_opens_whole():
    line = CountedNight("5f1c0a9e77b2d431", 14, "Han's table", "denon", "2026-05-04", True, 3, -42)
    statistics = Statistics.read(FORMATS / "statistics.toml")
    assert (statistics.nights, statistics.net, statistics.trend) == (2, 18, (0, 90, 60, 54, 48, 18))
    assert statistics.latest[0] == line
    assert statistics.tally == {EARLIER: tomllib.loads((FORMATS / "statistics.toml").read_text("utf-8"))["tally"]}


def test_the_rivals_fixture_opens_whole():
    counts = Counts(150, 27, 5, 1, 1, 0, 4, 2, 3, 1, 1, 0, 1)
    vex = Rival(counts, ("Sabacc: bet 24 on +9",), last_brawl="lost", hands_since_brawl=2)
    assert Statistics.read(FORMATS / "statistics-2.toml").rivals == {"Vex": vex}


def test_the_standing_fixture_opens_whole():
    meant = Standing("Ana", -140_000, {EARLIER: {"hands": 3, "folded": 2}})
    assert read_standing(FORMATS / "standing.toml") == meant


@pytest.mark.parametrize(
    ("name", "read"), [("save", read_save), ("statistics", Statistics.read), ("standing", read_standing)]
)
def test_the_format_2_fixtures_keep_tallies_by_game(name, read):
    file = FORMATS / f"{name}-2.toml"
    held, found = tomllib.loads(file.read_text("utf-8")), read(file)
    if name == "save":
        kept = {key: held[key] for key in ("steps", "rules", "seats", "night")}
        assert_holds(tomllib.loads(found.text()), kept, mixed_tallies=False)
        assert table_from(found)[1] == ""
        held, found = held["night"]["players"][0], found.night.players[0]
    assert found.tally == held["tally"] and set(found.tally) == {EARLIER, "sabacc", "denon"}


def test_the_knockout_fixture_opens_whole_and_plays_to_its_end():
    held = tomllib.loads((FORMATS / "knockout.toml").read_text("utf-8"))
    save = read_save(FORMATS / "knockout.toml")
    assert_holds(tomllib.loads(save.text()), {key: held[key] for key in ("steps", "seats", "night")}, False)
    table, remark = table_from(save)
    assert (remark, table.night.entrants, table.night.player("cal").place) == ("", ("ana", "cal", "ben"), 4)
    while not table.night.ended:
        player = table.waiting_for()[0]
        answer(table, table.bot_task(player)(), player)
    assert [player.place for player in table.night.players].count(1) == 1
    assert sum(player.credits for player in table.night.players) + table.night.sabacc_pot == 4 * 60


def test_the_format_4_fixture_opens_whole_and_plays_on():
    held, save = tomllib.loads((FORMATS / "save-4.toml").read_text("utf-8")), read_save(FORMATS / "save-4.toml")
    assert_holds(tomllib.loads(save.text()), {key: held[key] for key in ("steps", "rules", "seats", "night")}, False)
    table, remark = table_from(save)
    assert (held["format"], remark, table.waiting_for()) == (4, "", [ME])
    assert sum(player.net for player in finish_hand(table).night.players) == 0


def test_the_short_brawl_fixture_opens_whole_and_plays_on():
    file = FORMATS / "short-brawl.toml"
    held, save = tomllib.loads(file.read_text("utf-8")), read_save(file)
    assert_holds(tomllib.loads(save.text()), {key: held[key] for key in ("steps", "brawl", "seats", "night")}, False)
    table, remark = table_from(save)
    assert (remark, table.waiting_for(), table.night.brawling) == ("", [ME], True)
    assert (table.bout.fight.round, table.bout.fight.leaders.bit_count()) == (2, 2)
    assert sum(player.net for player in finish_hand(table).night.players) == 0


@pytest.mark.parametrize(
    ("name", "brawl"), [("shared-table", "full"), ("save-2", "full"), ("save-3", "full"), ("save-4", "short")]
)
def test_a_save_from_before_the_short_brawl_keeps_the_full_one(name, brawl):
    assert tomllib.loads(read_save(FORMATS / f"{name}.toml").text())["rules"]["trouble_brawl"] == brawl


def test_a_released_careers_visit_keeps_the_full_brawl():
    save = read_career(FORMATS / "career.toml").visit.save
    assert tomllib.loads(save.text())["rules"]["trouble_brawl"] == "full"


def test_the_rated_standing_fixture_opens_whole():
    rating = read_standing(FORMATS / "standing-rated.toml").rating
    assert (rating.points, rating.played, rating.won) == (1007, 1, 1)
    assert list(rating.met) == ["ben"]


def test_the_house_rules_fixture_opens_whole():
    assert flattened(read_rules(FORMATS / "house-rules.toml")).items() >= {
        "hand_size": 3, "bomb_out_penalty": "hand-pot", "shift_die": 8, "shift_on": (1, 8), "shift_timing": "any-time",
        "call_turn": 3, "max_turns": 9, "bet_limit": 30, "starting_ante": 6, "sabacc_ante": 3, "starting_credits": 1500,
        "rebuys": False, "crowd": 24, "tension": 2, "brawls": "never", "brawl_stake": 60,
    }.items()  # fmt: skip


def test_the_settings_fixture_opens_whole_and_can_be_written_back(home):
    settings = read_settings(FORMATS / "settings.toml")
    assert settings == Settings("dusk", "fast", "16", ascii=True, odds=False, name="Ana", seats=8, bots="novice")
    write_settings(home / "settings.toml", settings)
    assert read_settings(home / "settings.toml") == settings


def test_faulty_settings_are_never_overwritten(tmp_path):
    (file := tmp_path / "settings.toml").write_text("sped = 1")
    with pytest.raises(BadFile, match="Did you mean speed"):
        write_settings(file, Settings())
    assert file.read_text() == "sped = 1"


def test_the_theme_fixture_opens_whole():
    theme = read_theme(FORMATS / "theme.toml")
    assert (theme.name, set(theme.colours), theme.colours["card"]) == ("Dusk", set(ROLES), "#ffeedd")


def test_cantina_fills_a_themes_gaps_and_a_faulty_theme_is_named(tmp_path):
    (tmp_path / "mine.toml").write_text('felt = "#ABC"')
    (tmp_path / "broken.toml").write_text('felt = "greenish"')
    themes, faults = read_themes(tmp_path)
    assert set(themes["cantina"].colours) == set(ROLES)
    assert themes["mine"].colours == {**themes["cantina"].colours, "felt": "#aabbcc"}
    assert [fault.file.name for fault in faults] == ["broken.toml"]

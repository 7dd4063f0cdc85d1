import subprocess
import sys
import tomllib
from collections import Counter
from dataclasses import astuple, replace

import pytest
import tomli_w

from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.brawl.arenas import bundled_arena, read_map, read_maps, read_roster, read_rosters
from sabacc_tui.games.brawl.rules.arena import Ability, Arena, Figure, Map
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.records import Record, read_record, record_from, sealed_text
from tests.helpers import ROOT

MAP, ROSTER = ROOT / "saves/formats/map.toml", ROOT / "saves/formats/roster.toml"
ROWS = ("#########,", "#=11....#*", "#=1..o...,", "#.......#,", "#o....22#,", "#....2o2#,", "#########,")
# The dearest of each band, then its hit points, Defense, Attack and Damage.
SCALE = {
    5: ((10, 10), (11, 14), (0, 5), (10, 10)),
    9: ((10, 20), (13, 15), (3, 6), (10, 20)),
    14: ((30, 40), (14, 16), (4, 8), (10, 20)),
    20: ((40, 70), (16, 18), (7, 9), (20, 20)),
}


@pytest.fixture
def written(tmp_path):
    def write(content):
        file = tmp_path / "mine.toml"
        file.write_text(content if isinstance(content, str) else tomli_w.dumps(content), "utf-8")
        return file

    return write


def edited(old, new):
    text = ROSTER.read_text("utf-8")
    assert old in text
    return text.replace(old, new, 1)


def patrons(names, cost=10):
    return [{"name": name, "cost": cost, "hp": 10, "defense": 12, "attack": 1, "damage": 10} for name in names]


def record(arena, game="brawl"):
    return Record(Setup(game, (Seat("Ana", 0), Seat("Vex", 0)), 2, 3, HouseRules(), venue=arena))


def test_the_regulars_are_on_the_scale_and_all_differ():
    regulars = bundled_arena().patrons
    assert len({astuple(patron)[3:8] for patron in regulars}) == len(regulars) == 64
    for patron in regulars:
        band = next(band for dearest, band in SCALE.items() if patron.cost <= dearest)
        assert all(low <= n <= high for n, (low, high) in zip(astuple(patron)[3:7], band, strict=True)), patron
    uses = Counter(ability for patron in regulars for ability in patron.abilities)
    assert min(uses[ability] for ability in Ability) >= 4
    assert [astuple(trooper)[:7] for trooper in bundled_arena().troopers] == [
        ("stormtrooper", "Stormtrooper", 6, 10, 15, 5, 10),
        ("sandtrooper", "Sandtrooper", 9, 20, 15, 5, 20),
    ]


def test_no_name_or_line_of_ours_is_cut():
    typed = tomllib.loads((ROOT / "sabacc_tui/games/brawl/content/rosters/regulars.toml").read_text("utf-8"))["patrons"]
    assert [(one["name"], one["line"]) for one in typed] == [(one.name, one.line) for one in bundled_arena().patrons]


@pytest.mark.parametrize(("name", "size"), [("cantina", (22, 17)), ("dive", (15, 11))])
def test_our_maps_seat_the_largest_squads(name, size):
    rows = bundled_arena(name).map.rows
    squares = Counter("".join(rows))
    assert (len(rows[0]), len(rows)) == size
    assert squares["1"] >= 7 and squares["2"] >= 10


def test_the_map_fixture_opens_whole():
    assert read_map(MAP) == Map("The Back Room", ROWS)


def test_the_roster_fixture_opens_whole():
    name, figures, troopers = read_roster(ROSTER)
    abilities = (Ability.CUNNING, Ability.LONER)
    assert name == "Night Shift"
    assert figures[0] == Figure("zoe-the-fence", "Zoë the Fence", 5, 10, 13, 2, 10, abilities, "Asks no questions.")
    assert [figure.id for figure in figures[1:5]] == ["barback", "figure", "mop-droid", "cooks-mate"]
    assert [figure.cost for figure in figures] == [5, 3, 20, 7, 9, 10, 14, 12]
    assert {ability for figure in figures for ability in figure.abilities} == set(Ability)
    assert troopers == (Figure("night-watch", "Night Watch", 8, 20, 15, 5, 10, (), "Saw the light on."),)


@pytest.mark.parametrize(
    "rows", [list(ROWS), "\n\n" + "".join(f"\t {row} \n" for row in ROWS), [" ".join(row.upper()) for row in ROWS]]
)
def test_a_map_as_people_type_it(written, rows):
    assert read_map(written({"Rows": rows})) == Map("mine", ROWS)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        (7, "rows is 7, but must be"),
        (ROWS[:5], "5 lines, but must have 6 to 26"),
        (ROWS * 4, "28 lines"),
        ([row * 3 for row in ROWS], "30 squares wide"),
        ([ROWS[0][1:], *ROWS[1:]], "row 1 has 9 squares, but others have 10"),
        ([row.replace("*", "x") for row in ROWS], 'row 2, column 10 is "x"'),
        ([row.replace("1.", "1 ") for row in ROWS], "row 2, column 5 is blank"),
        ([row.replace("2", ".") for row in ROWS], "second squad has nowhere"),
        ([row.replace(".", ",") for row in ROWS], "12 open squares indoors"),
        ([row[:-1] + "#" for row in ROWS], "every edge is solid wall"),
        ([".########,", *ROWS[1:]], "row 1, column 1 is walled off"),
        (["######"] * 6, "first squad has nowhere"),
    ],
)
def test_a_faulty_map_is_refused_with_the_place(written, rows, fault):
    with pytest.raises(BadFile, match=fault):
        read_map(written({"rows": rows}))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hit_points", "HP"),
        ("hit_points", '"Hit Points"'),
        ("defense", "defence"),
        ("attack = 2", 'attack = "+2"'),
        ('["Cunning Attack", "Loner"]', '"cunning_attack, LONER"'),
        ('"Cunning Attack", "Loner"', '"cunning", "loner", "CunningAttack"'),
        ("[[troopers]]", "[troopers]"),
    ],
)
def test_a_roster_as_people_type_it(written, old, new):
    assert read_roster(written(edited(old, new))) == read_roster(ROSTER)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("cost = 3", "cost = 21", '#2 "Barback": cost is 21, but must be a whole number from 1 to 20'),
        ("cost = 8", "cost = 4", '"Night Watch": cost is 4'),
        ("cost = 3\n", "", '"Barback": cost is missing'),
        ("cost = 3", "cost = 3\nhp = 5", "hit_points is given twice"),
        ("cost = 3", "cost = 2", "cost 79 together"),
        ("Poison", "Poisen", "Cook's Mate.*abilities.*Did you mean Poison"),
        ("Courier", "barback", "#6 .*name is that of #2"),
        ("[[patrons]]", "[[troopers]]", "patrons has 7, but must have 8 to 200"),
    ],
)
def test_a_faulty_roster_is_refused_with_the_figure_and_key(written, old, new, fault):
    with pytest.raises(BadFile, match=fault):
        read_roster(written(edited(old, new)))


def test_ids_never_clash_and_our_troopers_fill_in(written):
    roster = read_roster(
        written({"patrons": patrons(["猫", "犬", "Figure 2", "A B", "a-b", "Ä b", "!", "Sandtrooper"])})
    )
    ids = " ".join(figure.id for figure in roster.patrons + roster.troopers)
    assert ids == "figure figure-2 figure-2-2 a-b a-b-2 a-b-3 figure-3 sandtrooper stormtrooper sandtrooper-2"


@pytest.mark.parametrize(
    ("read", "folder", "sample", "ours"),
    [(read_maps, "maps", MAP, ["cantina", "dive"]), (read_rosters, "rosters", ROSTER, ["regulars"])],
)
def test_the_players_files_follow_ours_and_a_faulty_one_is_named(tmp_path, read, folder, sample, ours):
    assert read(tmp_path) == read(None)
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "attic.toml").write_bytes(sample.read_bytes())
    (tmp_path / folder / "broken.toml").write_text("name = 'Empty'")
    found, faults = read(tmp_path)
    assert (list(found), [fault.file.name for fault in faults]) == ([*ours, "attic"], ["broken.toml"])


def test_a_record_keeps_its_arena_whole(written):
    odd = [one | {"line": 'a | "b" \\ |'} for one in patrons(["name", "a|b", "猫", "x.y", '"', "[b]", "Z", "A"])]
    for arena in (bundled_arena(), Arena(read_map(MAP), *read_roster(written({"patrons": odd}))[1:])):
        assert read_record(written(sealed_text(record(arena).document()))) == record(arena)


def test_a_brawl_record_without_an_arena_gets_ours():
    assert record_from(record(None).document(), "it").setup.venue == bundled_arena()


def test_a_records_arena_is_checked():
    arena = bundled_arena()
    arena = replace(arena, troopers=(replace(arena.troopers[0], cost=26),))
    with pytest.raises(BadFile, match='brawl: troopers #1 "Stormtrooper": cost is "26"'):
        record_from(record(arena).document(), "it")


def test_other_games_never_load_the_arenas():
    script = (
        "import sys, pathlib, sabacc_tui.storage.records as records\n"
        "records.read_record(pathlib.Path('saves/big-pot.toml')).text()\n"
        "print('sabacc_tui.storage.arenas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"


def test_a_figure_in_one_line_needs_no_bars_if_it_has_only_numbers(tmp_path):
    file = tmp_path / "roster.toml"
    file.write_text("[patrons]\n" + "".join(f'"Patron {number}" = "10 30 14 4 10"\n' for number in range(20)))
    assert {(figure.cost, figure.abilities) for figure in read_roster(file).patrons} == {(10, ())}

import subprocess
import sys
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from sabacc_tui.games.brawl.arenas import read_map, read_roster
from sabacc_tui.model.house_rules import flattened
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.records import read_record
from sabacc_tui.storage.saves import read_save
from sabacc_tui.storage.settings import read_settings
from sabacc_tui.storage.statistics import Statistics
from sabacc_tui.storage.themes import read_theme
from sabacc_tui.storage.toml import MOST_KEYS, MOST_NESTING, read_toml
from tests.helpers import ROOT

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
MARKED = ["utf-16-be", "utf-32-be"]
SPELLINGS = [
    *((name, encoding, "") for name in ("★Vex★", "Créée") for encoding in UNICODE),
    *(("★Vex★", encoding, "\ufeff") for encoding in MARKED),
    ("Créée", "cp1252", ""),
    ("Zoë’s “den”", "cp1252", ""),
]
MAP = "rows = '''\n" + "1......2\n" * 6 + "'''"
RECORD = 'format = 1\ngame = "sabacc"\nseats = [{name = "NAME", credits = 3}, {name = "B", credits = 3}]'
FIGURE = "cost = 10\nhit_points = 10\ndefense = 12\nattack = 2\ndamage = 10\n"
NAMED = {
    "theme": ('name = "NAME"', lambda file: read_theme(file).name),
    "map": (f'name = "NAME"\n{MAP}', lambda file: read_map(file).name),
    "record": (RECORD, lambda file: read_record(file).setup.seats[0].name),
    "roster": (
        "".join(f'[[patrons]]\nname = "{name}"\n{FIGURE}' for name in ("NAME", *"ABCDEFG")),
        lambda file: read_roster(file).patrons[0].name,
    ),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "typed.toml"


@pytest.mark.parametrize("kind", NAMED)
@pytest.mark.parametrize(("name", "encoding", "mark"), SPELLINGS, ids=ascii)
def test_a_typed_name_is_read_in_any_encoding(file, kind, name, encoding, mark):
    text, read = NAMED[kind]
    file.write_bytes((mark + text.replace("NAME", name).replace("\n", "\r\n")).encode(encoding))
    assert read(file) == name


@pytest.mark.parametrize(("name", "encoding", "mark"), SPELLINGS, ids=ascii)
def test_the_only_accent_may_come_at_the_end_of_a_long_file(file, name, encoding, mark):
    file.write_bytes((mark + "# nothing but plain letters\n" * 8000 + f'name = "{name}"').encode(encoding))
    assert read_theme(file).name == name


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_the_shortest_house_rules_are_read_in_any_encoding(file, encoding):
    file.write_bytes("crowd=9".encode(encoding))
    assert flattened(read_rules(file))["crowd"] == 9


@pytest.mark.parametrize("read", [read_rules, read_record, read_settings])
@pytest.mark.parametrize("data", [(ROOT / "docs/pictures/table.png").read_bytes()[:5000], bytes(range(256)), b"\0" * 9])
def test_a_binary_file_is_refused(file, read, data):
    file.write_bytes(data)
    with pytest.raises(BadFile, match="isn't a text file"):
        read(file)


def test_the_games_own_files_never_load_the_detector():
    script = """
import sys
from sabacc_tui.games.brawl.arenas import read_maps, read_rosters
from sabacc_tui.storage.folders import bundled
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.themes import read_themes
from sabacc_tui.table.opening import open_outside
from sabacc_tui.ui.lessons.script import read_lesson
from sabacc_tui.ui.play.layout import ui_of

profile = Profile.local()
opened = open_outside(profile.saves, bundled("saves") / "bar-fight.toml")
opened.slot.write(opened.table.save())
assert profile.saves.latest().save and profile.rules() and read_lesson(ui_of("brawl").lesson)
assert read_themes(profile.themes_folder) and read_maps(profile.config) and read_rosters(profile.config)
print("chardet" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"


PLACES = [
    "KEY = 1",
    "[KEY]",
    "[[ KEY ]]",
    "a = {KEY = 1}",
    "a = [\n{b = 1}, {b = '#', KEY = 1}]",
    'b = """\n"""\nKEY=1',
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("part", ["a.", '"!".', "'#=' . ", '"\\"".', '"".', "a b\t."])
def test_a_deep_key_is_refused_wherever_it_stands(file, place, part):
    file.write_text(place.replace("KEY", part * 20_000 + "a"))
    with pytest.raises(BadFile, match="nested more than 32"):
        read_toml(file)
    file.write_text(place.replace("KEY", part * (MOST_NESTING - 1) + "a"))
    assert read_toml(file)


@pytest.mark.parametrize("read", [read_rules, read_record, read_save, read_settings, read_map, Statistics.read])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        pytest.param('"!".' * 20_000 + "a=1", "nested", id="key"),
        pytest.param("a=" + "{a=" * 33 + "1" + "}" * 33, "nested", id="tables"),
        pytest.param("".join(f"k{n}{'.a' * 30}=1\n" for n in range(MOST_KEYS // 30)), "20,000 keys", id="many"),
    ],
)
def test_every_kind_of_file_has_the_limits(file, read, text, words):
    file.write_text(text)
    with pytest.raises(BadFile, match=words):
        read(file)


@pytest.mark.parametrize("shape", ["# X", 'a = "X"', "a = 'X'", 'a = """\nX\n\\"""X""""', "a = '''\nX\n'''", '"X" = 1'])
def test_strings_and_comments_are_left_alone(file, shape):
    text = shape.replace("X", "a." * 99 + "[{" * 99 + " Hand Size = True")
    file.write_text(text)
    assert read_toml(file) == tomllib.loads(text)


AWKWARD = st.text("\"'\\#.=[]{}, \n\tTrue1é", max_size=12)
VALUES = st.recursive(
    AWKWARD | st.booleans() | st.floats(allow_nan=False) | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(document=st.dictionaries(AWKWARD, VALUES, max_size=4), multiline=st.booleans())
def test_valid_toml_means_what_it_always_did(tmp_path_factory, document, multiline):
    file = tmp_path_factory.getbasetemp() / "valid.toml"
    file.write_text(text := tomli_w.dumps(document, multiline_strings=multiline), "utf-8")
    assert read_toml(file) == tomllib.loads(text)


def test_spaces_dont_matter_in_any_typed_file(file):
    file.write_text('Name = "Card Back = x"\nCard Back = "#123"')
    theme = read_theme(file)
    assert (theme.name, theme.colours) == ("Card Back = x", {"card_back": "#112233"})
    file.write_text(f"Sabacc Pot = 9\n{RECORD}\n[Rules]\nHand Size = 1")
    setup = read_record(file).setup
    assert (setup.sabacc_pot, flattened(setup.rules)["hand_size"]) == (9, 1)
    file.write_text(NAMED["roster"][0].replace("hit_points", "Hit Points"), "utf-8")
    assert read_roster(file).patrons[0].hit_points == 10

"""Names can be seen, what a script needs survives, and neither upsets a layout or a stored file."""

import sys
import tomllib
import unicodedata

import pytest
import rich.cells
from hypothesis import given
from hypothesis import strategies as st

from sabacc_tui.career.file import read_career
from sabacc_tui.cli import main
from sabacc_tui.schema import UNSEEN
from sabacc_tui.storage.profile import NAMELESS, Profile
from sabacc_tui.storage.records import sealed_text
from sabacc_tui.storage.saves import read_save
from sabacc_tui.storage.statistics import Statistics
from sabacc_tui.table.names import alike
from sabacc_tui.text import clean, printable
from sabacc_tui.ui.paint.canvas import Canvas, cell_len, fit, wrap
from tests.helpers import ROOT

FILLER = "\u3164"
SPELLINGS = {
    "Persian": "علی\u200cرضا",
    "Persian date": "ه\u200d.ش",
    "verse": "\u06dd١٢",
    "Marathi": "दर्\u200dया",
    "Hindi": "क्\u200cष",
    "Sinhala": "ශ්\u200dරී ලංකා",
    "Malayalam": "അവന്\u200d",
    "Bengali": "র\u200d্যাব",
    "Mongolian": "ᠨᠠ\u180bᠷ\u180eᠠ\u202fᠶᠢᠨ",
    "Japanese": "葛\U000e0100城 漢\ufe00",
    "Hebrew": "יְרוּשָׁלַ\u034f\u05b4ם",
    "Burmese": "လျှော့",
    "Tibetan": "བསྒྲུབས",
    "Thai": "น้ำผึ้ง",
    "Vietnamese": "Nguyễn",
    "emoji": "Han 🎲",
}
each_spelling = pytest.mark.parametrize(
    "text", [pytest.param(unicodedata.normalize("NFC", text), id=name) for name, text in SPELLINGS.items()]
)
AWKWARD = "ae \t\x1b\u0301\u0323\u0344\u0958क्ष\u1100\u1161\u11a8ᠠی漢🎲\u200c\u200d\u202e\u202f\u180e\u3164\ufe00\ufe0f"
any_text = st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=60)


@pytest.mark.parametrize(
    "text",
    [*"\u3164\u115f\u1160\uffa0\u2800\u0301\u200d\u200c\u034f\u180b\u1161\U000e0100\U0001f3fd", "\u3164\u0301 \u200d"],
    ids=ascii,
)
def test_nothing_to_see_is_no_name(text):
    assert clean(text) == clean(text * 3) == ""


def test_every_character_that_is_a_name_by_itself_takes_a_cell():
    letters = (letter for letter in map(chr, range(sys.maxunicode + 1)) if letter.isprintable())
    assert not [ascii(letter) for letter in letters if not cell_len(letter) and clean(letter)]


@each_spelling
def test_what_a_script_needs_survives(text):
    assert clean(text) == printable(text) == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Han\u3164\u2800Solo", "Han Solo"),
        ("H\u200da\u200cn\ufe00\u034f", "Han"),
        ("a \u0301b", "a b"),
        ("a\u202fb", "a b"),
        ("ی\u200c\u200c\u200cی", "ی\u200cی"),
        ("👩\u200d🚀 ❤\ufe0f", "👩🚀 ❤"),
        ("ก" + "\u0e49" * 30, "ก\u0e49"),
        ("x" + "".join(map(chr, range(0x300, 0x307))), "x\u0300\u0301\u0302"),
        ("ی\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200e\u200f\u061c\x9bی", "یی"),
    ],
    ids=ascii,
)
def test_what_no_script_needs_goes(typed, shown):
    assert clean(typed) == shown


@given(any_text, st.integers(1, 40))
def test_cleaning_twice_changes_nothing(text, limit):
    once = clean(text, limit)
    assert clean(once, limit) == printable(once) == once and len(once) <= limit
    assert not once or cell_len(once[0])


@each_spelling
def test_text_is_measured_as_it_is_drawn(text):
    drawn = sum(map(rich.cells.cell_len, text))
    assert cell_len(text) == Canvas(40, 1, None).put(0, 0, text) == drawn
    for width in range(2, drawn + 2):
        assert cell_len(fit(text, width)) <= width and text.startswith(fit(text, width).removesuffix("…"))
        lines = wrap(text, width)
        assert max(map(cell_len, lines)) <= width and "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("name", ["علی", "राम", "葛城", "י", "ו", "ᠨᠠᠷ", "一"])
@pytest.mark.parametrize("unseen", "\u200c\u200d\u034f\u180b\u180e\ufe00\U000e0100", ids=ascii)
def test_a_joiner_or_selector_disguises_no_name(name, unseen):
    assert alike(clean(name[0] + unseen + name[1:]), name)


def renamed(value):
    if isinstance(value, dict):
        return {key: FILLER if key in ("name", "title") else renamed(inner) for key, inner in value.items()}
    return list(map(renamed, value)) if isinstance(value, list) else value


def with_unseen_names(source, target):
    document = tomllib.loads(source.read_text("utf-8"))
    document.pop("checksum", None)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(sealed_text(renamed(document)), "utf-8")
    return target


def released(pattern):
    files = sorted((ROOT / "saves").glob(f"release-*/**/{pattern}"))
    assert files
    return files


def test_a_released_save_with_unseen_names_opens(tmp_path):
    for file in released("saves/*.toml"):
        save = read_save(with_unseen_names(file, tmp_path / "night.toml"))
        assert {save.night.name, *save.record.setup.names.values(), save.night.people[0].name} == {UNSEEN}


def test_a_released_career_with_unseen_names_opens(tmp_path):
    for file in released("career.toml"):
        assert FILLER not in repr(read_career(with_unseen_names(file, tmp_path / "career.toml")))


def test_released_statistics_with_unseen_names_open(tmp_path):
    for file in released("statistics.toml"):
        statistics = Statistics.read(with_unseen_names(file, tmp_path / "statistics.toml"))
        assert {line.title for line in statistics.latest} <= {UNSEEN} and statistics.net == Statistics.read(file).net


def test_settings_with_an_unseen_name_open(home):
    profile = Profile.local()
    profile.settings_file.parent.mkdir(parents=True, exist_ok=True)
    profile.settings_file.write_text(f'name = "{FILLER}"\n', "utf-8")
    assert profile.player_name() == NAMELESS


def test_an_unseen_name_is_refused_as_a_flag(capsys):
    with pytest.raises(SystemExit):
        main(["play", "--name", FILLER])
    assert "must be a name with a letter or sign that can be seen" in capsys.readouterr().err

"""Any bout as a forum post."""

from dataclasses import replace
from random import Random

import pytest
from markdown_it import MarkdownIt

from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.cli import main
from sabacc_tui.engine.bout import Section
from sabacc_tui.model.posts import MARKUPS, story
from sabacc_tui.storage.records import Record
from tests.helpers import positions, random_setup

NAMES = [
    *("**b** _i_ `c` ~~s~~", "[x](http://a.b)", "![x](y)", "<b>&amp;</b>", "a\\", "a|b", "www.a.com", "http://a.b"),
    *("# one", "> two", "- three", "+ four", "1. five", "22) six", "---", ":smile:", "[/list][url=x]"),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_text_wherever_it_stands(name):
    sections = [Section(name, [f"{name} folds.", f"To {name}", name])]
    tokens = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(MARKUPS["markdown"].post(sections))
    blocks = [token.type for token in tokens if token.type.endswith("_open") or not token.nesting]
    assert blocks == [
        "paragraph_open",
        "inline",
        "bullet_list_open",
        *["list_item_open", "paragraph_open", "inline"] * 3,
    ]
    inlines = [[child for child in token.children if child.content] for token in tokens if token.type == "inline"]
    assert [[(child.type, child.content) for child in line] for line in inlines] == [
        [("text", text)] for text in (name, *sections[0].lines)
    ]
    assert MARKUPS["bbcode"].post(sections).count("[") == 7


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("markup", "bold"), [("markdown", "**"), ("BBCode", "[b]")])
def test_replay_tells_any_game_as_a_post(game, markup, bold, tmp_path, capsys):
    rng = Random(1)
    setup = random_setup(rng, game)
    *_, bout = positions(begin(replace(setup, seats=tuple(replace(one, name="<Han>") for one in setup.seats))), rng)
    (file := tmp_path / "record.toml").write_text(Record.of(bout).text(), "utf-8")
    assert main(["replay", str(file), "--format", markup]) == 0
    post = capsys.readouterr().out
    assert post.startswith(bold) and GAMES[game].title in post and "Han" in post and "<Han>" not in post
    assert post.strip() == MARKUPS[markup.lower()].post(story(bout.view(None), bout.events)).strip()


@pytest.mark.parametrize("flags", [("--format", "html"), ("--format", "bbcode", "--json")])
def test_a_format_that_cannot_be_is_refused(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["replay", "record.toml", *flags])
    assert "--format" in capsys.readouterr().err

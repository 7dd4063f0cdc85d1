import base64
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

from sabacc_tui.catalog import GAMES
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.model.house_rules import house_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.printing.document import document
from tests.programs import needs
from tests.web.visitors import Chromium

WITH_CARDS = [name for name, game in GAMES.items() if game.deck]
MILLIMETRE = 96 / 25.4
# The most that a rules page can have to say.
WORDIEST = {"field": True, "ties": "sudden-demise", "call_penalty": True, "shift_timing": "any-time"}
WORDIEST |= {"shift_die": 100, "shift_on": tuple(range(1, 100)), "sabacc_ante": 3000, "bomb_out_penalty": "hand-pot"}
WORDIEST |= {"kessel_choose_tokens": True, "spike_fee": 3000, "spike_pot": "named", "bet_limit": 3000}


def made(game, **rules):
    return document(GAMES[game], house_rules(rules))


def sides(html):
    """Each side's cards, by where their middles are."""
    return [
        {
            tuple(map(float, re.findall(r"[-\d.]+", card.get("transform")))): card
            for card in ElementTree.fromstring(side).findall("g[@class='card']")
        }
        for side in re.findall(r'<section class="side">(.*?)</section>', html, re.S)
    ]


def words(card, style):
    return next((text.text or "" for text in card.iter("text") if style in text.get("class").split()), "")


def fronts(html):
    cards = [card for side in sides(html)[::2] for card in side.values()]
    return Counter(tuple(words(card, style) for style in ("corner", "title", "subtitle")) for card in cards)


def backs(html):
    return {f"#{back.get('id')}": back for back in ElementTree.fromstring(re.search("<defs>.*</defs>", html)[0])}


def rules_page(html):
    return " ".join(unescape(re.sub("<.*?>", " ", html.partition("</header>")[2])).split())


def test_the_76_cards_are_exactly_the_deck():
    printed = Counter()
    for (corner, title, subtitle), copies in fronts(made("sabacc")).items():
        printed[int(corner.replace("−", "-")), f"{title} {subtitle}".removesuffix("face card").strip()] += copies
    assert printed.total() == 76
    assert printed == Counter(
        (card.value, card.suit.title() if card.rank.isdigit() else card.label.replace(" ", " of ", bool(card.suit)))
        for card in GAMES["sabacc"].deck()
    )


@pytest.mark.parametrize("game", ["spike", "coruscant"])
def test_the_62_cards_are_exactly_the_deck(game):
    printed = [(int(corner.replace("−", "-")), title.lower()) for corner, title, _ in fronts(made(game)).elements()]
    assert sorted(printed) == sorted((card.value, card.suit or "sylop") for card in GAMES[game].deck())
    assert len(printed) == 62


@pytest.mark.parametrize(("tokens", "sets"), [(0, 0), (1, 1), (2, 1), (3, 2)])
def test_kessel_has_both_decks_and_tokens_for_eight_seats(tokens, sets):
    html = made("kessel", kessel_tokens=tokens)
    printed = Counter(f"{title} {subtitle or corner}" for corner, title, subtitle in fronts(html).elements())
    wanted = [card.name for card in GAMES["kessel"].deck()] + sets * [f"{kind.label} shift token" for kind in MEANINGS]
    assert printed == Counter(wanted)
    assert ("Embargo" in rules_page(html)) == bool(tokens)


@pytest.mark.parametrize("game", WITH_CARDS)
def test_each_back_is_behind_its_front(game):
    html = made(game)
    pages, names = sides(html), {link: words(back, "name") for link, back in backs(html).items()}
    assert [len(page) for page in pages[:-2]] == [9] * (len(pages) - 2)
    assert len(pages[-1]) % 3, "the last row must be short, to prove anything"
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert {(-x, y) for x, y in front} == set(back)
        for (x, y), card in front.items():
            wanted = "Sabacc"
            if game == "kessel":
                wanted = "Token" if words(card, "words") else words(card, "title")
            assert names[back[-x, y].find("use").get("href")] == wanted
    assert len(set(names.values())) == len(names)


@pytest.mark.parametrize("game", WITH_CARDS)
def test_it_names_no_outside_address_and_no_keys(game):
    html = made(game, **WORDIEST)
    assert not re.search(r'//|url\(|@import|<script|<link|src=|href="[^#]', html)
    assert not re.search(r"(?i)active card|\bspace\b|ctrl|\btap\b|brackets|brawl", rules_page(html))


def test_the_rules_are_the_players_own_or_the_files(run, tmp_path):
    own, other, out = Profile.local().rules_file, tmp_path / "other.toml", tmp_path / "deck.html"
    own.parent.mkdir(parents=True, exist_ok=True)
    own.write_text("hand_size = 3\nshift_die = 8\nshift_on = [7, 8]")
    other.write_text("field = true\nshift_on = []\nbet_limit = 15")
    assert run("deck", "--out", out)[0] == 0
    page = rules_page(out.read_text(encoding="utf-8"))
    assert all(part in page for part in ("gets 3 cards", "One with 8 sides", "comes on 7 or 8", "Hand size 3"))
    assert "you may lock" not in page
    assert run("deck", "--out", out, "--rules", other)[1].startswith("Replaced")
    page = rules_page(out.read_text(encoding="utf-8"))
    assert all(part in page for part in ("gets 2 cards", "you may lock", "no shifts", "Bet limit 15"))
    assert "One with" not in page


def test_text_stays_text():
    text, game = "<u>&amp;", GAMES["kessel"]
    kit = game.print_kit(house_rules({}))
    token = kit.tokens[0]._replace(title=text, words=text, back=kit.tokens[0].back._replace(title=text))
    kit = kit._replace(tokens=[token], needs=[text, (text.upper(), text)], help_pages={"": [], text: [text]})
    html = document(replace(game, title=text, pitch=text, print_kit=lambda rules: kit), house_rules({}))
    assert "<u>" not in html.lower()
    assert fronts(html)["", text, "shift token"] == 1
    assert text in rules_page(html)


@pytest.mark.parametrize("game", [name for name in GAMES if name not in WITH_CARDS])
def test_a_game_without_cards_is_refused(run, tmp_path, game):
    status, _, error = run("deck", game, "--out", tmp_path / "deck.html")
    assert status == 2
    assert "sabacc, spike, kessel or coruscant" in error
    assert not (tmp_path / "deck.html").exists()


def test_a_folder_or_no_out_gets_the_games_name(run, tmp_path, monkeypatch):
    (folder := tmp_path / "decks").mkdir()
    monkeypatch.chdir(folder)
    assert run("deck")[0] == run("deck", "spike", "--out", folder)[0] == 0
    assert sorted(file.name for file in folder.iterdir()) == ["sabacc-deck.html", "spike-deck.html"]


@pytest.mark.parametrize(
    ("out", "status", "cause"),
    [("mine.html", 1, "isn't a deck"), ("mine.html/deck.html", 1, "can't be written"), ("deck.pdf", 2, "end in .html")],
)
def test_a_bad_out_changes_nothing(run, tmp_path, out, status, cause):
    (mine := tmp_path / "mine.html").write_text("<!doctype html>My page")
    result = run("deck", "--out", tmp_path / out)
    assert result[0] == status
    assert cause in result[2]
    assert [file for file in tmp_path.iterdir() if file.is_file()] == [mine]
    assert mine.read_text() == "<!doctype html>My page"


def test_other_commands_import_none_of_it():
    code = (
        "import sys; from sabacc_tui import catalog, cli; cli.main(['rules']); import sabacc_tui.ui.local\n"
        "[game.ui() for game in catalog.GAMES.values()]; sys.exit(any('printing' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ).returncode == 0


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    driver = Chromium(tmp_path_factory.mktemp("chromium")).driver
    yield driver
    driver.quit()


@needs("chromium", "chromedriver")
@pytest.mark.parametrize("paper", [(210, 297), (215.9, 279.4)], ids=["A4", "Letter"])
@pytest.mark.parametrize(("game", "pages"), {"sabacc": 19, "spike": 15, "kessel": 19, "coruscant": 15}.items())
def test_chromium_prints_whole_sheets_and_one_page_of_rules(browser, tmp_path, paper, game, pages):
    (file := tmp_path / "deck.html").write_text(made(game, **WORDIEST), encoding="utf-8")
    browser.get(file.as_uri())
    pdf = browser.execute_cdp_cmd("Page.printToPDF", {"paperWidth": paper[0] / 25.4, "paperHeight": paper[1] / 25.4})
    assert len(re.findall(rb"/Type /Page\b", base64.b64decode(pdf["data"]))) == pages
    cuts = browser.execute_script("return document.querySelector('.cuts').getBoundingClientRect().toJSON()")
    size = cuts["width"] / MILLIMETRE, cuts["height"] / MILLIMETRE
    # Three cards each way, and the crosses' arms.
    assert size == pytest.approx((3 * 63.5 + 6, 3 * 88.9 + 6), abs=0.2)

"""What shows while things move, on a clock of its own."""

import asyncio

import pytest

from benchmarks.virtual_time import virtual_time
from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.description.table import CardDescription
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import card
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.storage.themes import read_themes
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.play.screen import WARNING_SECONDS
from tests.helpers import dealt, play
from tests.ui.driving import Player, make_app, playing

ARRAY, SABACC, BOMB = "idiot 2-coins 3-staves", "ace-coins 6-flasks 2-sabers", "ace-flasks 11-flasks 1-coins"


@pytest.fixture(scope="module")
def run():
    with virtual_time() as run:
        yield run


def showdown(*hands, **options):
    """The first seat may call, and the Sabacc pot holds something."""
    bout = dealt(*hands, sabacc_ante=3, **options)
    while "call" not in map(str, bout.view(1).moves()):
        play(bout, f"{bout.waiting_for()[0]} check")
    return bout


async def film(bout, keys, seconds, size=(80, 24), skip=False, **settings):
    """Every twentieth of a second: the screen, the event in motion and the moment on show."""
    async with make_app(bout, **{"speed": "normal"} | settings).run_test(size=size) as pilot:
        player, shots = Player(pilot), []
        await asyncio.sleep(1)
        model = player.screen.model
        for key in keys:
            player.send(key)
        for _ in range(round(seconds * 20)):
            await asyncio.sleep(0.05)
            shots.append((player.text, model.coming and model.coming.event, model.moment))
            if skip and model.moment:
                player.send("space")
        assert not player.app.crash
        return shots


def test_each_big_thing_has_a_short_moment_and_hands_turn_worst_first(run):
    bout = showdown(ARRAY, SABACC, BOMB, credits=[300, 6, 6], rebuys=False, brawls="never")
    shots = run(film(bout, "c", 30, speed="slow"))
    moments = [(moment.title, moment.name) for *_, moment in shots if moment]
    assert list(dict.fromkeys(moments)) == [
        ("Bombed", "Seat3"), ("Sabacc!", "Seat2"), ("Idiot's Array", "You"), ("Sabacc pot", "You"),
        ("Knockout", "Seat2"), ("Knockout", "Seat3"), ("Winner!", "You"),
    ]  # fmt: skip
    assert all(moments.count(moment) < 2 * 20 for moment in moments)
    turned = [event.seat for _, event, _ in shots if isinstance(event, events.Shown)]
    assert list(dict.fromkeys(turned)) == [3, 2, 1]


def test_space_skips_a_moment_and_answers_nothing(run):
    shots = run(film(showdown(ARRAY, SABACC, brawls="never"), "c", 3, skip=True))
    assert 0 < sum(bool(moment) for *_, moment in shots) < 4
    assert "New Hand" in shots[-1][0] and "Hand 1" in shots[-1][0]


@pytest.mark.parametrize("size", [(45, 24), (80, 24), (120, 40)])
def test_credits_and_words_wait_for_the_chips_and_the_cards(run, size):
    shots = run(film(showdown("9-coins 8-coins", "7-coins 4-coins", credits=[360, 300]), "c", 5, size))
    turning = [text for text, event, _ in shots if isinstance(event, events.Shown) and event.seat == 2]
    paying = [text for text, event, _ in shots if isinstance(event, Awarded)]
    assert turning and not any("+11" in text for text in turning)
    assert paying and not any("win the hand pot" in text or "360" in text for text in paying)
    assert "You win the hand pot of 6" in shots[-1][0] and "360" in shots[-1][0]


def test_the_die_stops_before_a_shift_is_told(run):
    bout = showdown("9-coins 8-coins", "7-coins 4-coins", shift_on=(1, 2, 3, 4, 5, 6))
    shots = run(film(bout, "c", 3))
    rolling = [text for text, event, _ in shots if isinstance(event, events.Rolled)]
    shifting = [text for text, event, _ in shots if isinstance(event, events.Shifted)]
    assert rolling and not any("SHIFT!" in text for text in rolling)
    assert shifting and all("SHIFT!" in text and "You lose" not in text for text in shifting)


def test_a_refusal_gives_the_prompt_back(run):
    shots = run(film(showdown(ARRAY, SABACC), "f", WARNING_SECONDS + 1))
    assert "Your draw" not in shots[1][0] and "Your draw" in shots[-1][0]


async def test_a_finished_hand_no_longer_warns_of_bombing_out():
    async with playing(showdown(BOMB, SABACC, brawls="never")) as player:
        assert "would bomb out" in player.text
        await player.press("c", "2")
        assert "bombed out" in player.text and "would" not in player.text


@pytest.mark.parametrize("width", range(9, 24))
def test_small_cards_never_run_together(width, tmp_path):
    canvas = Canvas(width, 2, Palette(read_themes(tmp_path)[0]["cantina"], Terminal()))
    names = "commander-coins", "idiot", "10-sabers", "star"
    CardPainter(face).draw_row(canvas, [CardDescription(name, card(name)) for name in names])
    words = " ".join("".join(letters) for letters, _, _ in canvas.rows).split()
    assert words[:4] == ["+12", "0", "+10", "-17"]

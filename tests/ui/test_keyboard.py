"""However a terminal's bytes are cut up or held up, no part of an escape sequence becomes a key of its own."""

import asyncio
from itertools import combinations, pairwise
from unittest.mock import Mock

import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from sabacc_tui.ui.keyboard import LONGEST_PASTE, Burst, Keyboard

MEANINGS = {
    b"\x1b[D": ["left"],
    b"\x1bOD": ["left"],
    b"\x1b[1;5C": ["ctrl+right"],
    b"\x1bOP": ["f1"],
    b"\x1b[15~": ["f5"],
    b"\x1b[[B": ["f2"],
    b"\x1b[3$": ["shift+delete"],
    b"\x1b[<0;12;5M": ["MouseDown"],
    b"\x1b[<64;12;5M": ["MouseScrollUp"],
    b"\x1b[<0;-1;5m": [],
    b"\x1b[M kd": [],
    b"\x1b[M \xe9d": [],
    b"\x1bO2S": [],
    b"\x1b[?2026;2$y": [],
    b"\x1b[12;40R": [],
    b"\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c": [],
    b"\x1b]11;rgb:0a/0b/0c\x07": [],
    b"\x1b]11;rgb:0a/0b/0c\x1b\\": [],
    b"\x1bP>|kitty(0.4)\x1b\\": [],
    b"\x1b_Gi=1;OK\x1b\\": [],
    b"\x1b[201~": [],
}


class Clock:
    """Stands for the loop, so that a gap takes no time."""

    def __init__(self):
        self.now, self.timers = 0, []

    def call_later(self, seconds, action):
        timer = Mock(due=self.now + seconds, action=action)
        self.timers.append(timer)
        return timer

    def wait(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            self.timers.remove(timer := min(due, key=lambda timer: timer.due))
            self.now = timer.due
            if not timer.cancel.called:
                timer.action()
        self.now = end


def named(message):
    if isinstance(message, Burst):
        return "burst " + "".join(key.character for key in message.keys)
    if isinstance(message, events.Paste):
        return f"paste {message.text}"
    return message.key if isinstance(message, events.Key) else type(message).__name__


@pytest.fixture
def heard(monkeypatch):
    def hear(*pieces, gap=60):
        clock, messages = Clock(), []
        monkeypatch.setattr(asyncio, "get_running_loop", lambda: clock)
        keyboard = Keyboard(messages.append, lambda one: isinstance(one, events.InputEvent | events.Paste))
        for piece in pieces:
            keyboard.feed(piece)
            clock.wait(gap)
        return list(map(named, messages))

    return hear


def cuts(data, most=2):
    for count in range(most + 1):
        for places in combinations(range(1, len(data)), count):
            yield [data[start:end] for start, end in pairwise((0, *places, len(data)))]


@pytest.mark.parametrize("sequence", MEANINGS, ids=ascii)
@pytest.mark.parametrize("gap", [0.02, 0.2, 3600])
def test_a_sequence_means_the_same_wherever_it_is_cut(heard, sequence, gap):
    for pieces in [*cuts(sequence, 1), [bytes([byte]) for byte in sequence]]:
        taken_for_escape = pieces[0] == b"\x1b" and gap > 0.1
        assert heard(*pieces, b"k", gap=gap) == [*(["escape"] if taken_for_escape else MEANINGS[sequence]), "k"]


def test_every_key_that_textual_knows_survives_a_cut(heard):
    for sequence in (known.encode() for known in ANSI_SEQUENCES_KEYS if known.startswith(("\x1b[", "\x1bO"))):
        whole = heard(sequence, b"k")
        assert len(whole) <= 2 and whole[-1] == "k", sequence
        assert heard(sequence[:-1], sequence[-1:], b"k") == whole
        assert heard(sequence[:1], sequence[1:], b"k") == ["escape", "k"]


@pytest.mark.parametrize("key", ["k", "K", " ", "\r", "é", "P", "]", "_", "\x1b[D", "\x1bOD"], ids=ascii)
def test_alt_with_a_key_is_not_that_key(heard, key):
    for pieces in cuts(f"\x1b{key}".encode()):
        assert heard(*pieces, b"k", gap=0.02) == ["k"]


@pytest.mark.parametrize("letter", "é漢🂡")
def test_a_letter_may_be_cut(heard, letter):
    whole = heard(letter.encode())
    assert len(whole) == 1 and all(heard(*pieces) == whole for pieces in cuts(letter.encode(), 3))


def test_a_click_whose_start_was_taken_for_escape_is_dropped_with_its_release(heard):
    press, release = b"\x1b[<0;5;5M", b"\x1b[<0;5;5m"
    assert heard(press, release, press[:1], press[1:], release) == ["MouseDown", "MouseUp", "escape"]


def test_escape_takes_a_tenth_of_a_second_and_leaves_the_next_key_alone(heard):
    assert heard(b"\x1b", gap=0.1) == ["escape"]
    assert heard(b"\x1b\x1b\x1b") == ["escape"] * 3
    assert heard(b"\x1b", b"k", b"O", b"\x1b", b"\x1b[B", b"\r") == ["escape", "k", "O", "escape", "down", "enter"]


@pytest.mark.parametrize("start", [b"\x1b[", b"\x1b[1;", b"\x1bO", b"\x1b[M", b"\x1b]11;", b"\x1b[200~"], ids=ascii)
def test_a_sequence_that_never_ends_gives_way_to_a_control_key_or_an_arrow(heard, start):
    assert heard(start, b"\x11", b"k") == ["ctrl+q", "k"]
    assert heard(start, b"\x1b[A", b"k") == ["up", "k"]


@pytest.mark.parametrize(("start", "end"), [(b"\x1b[", b"c"), (b"\x1b]52;", b"k\x07")], ids=ascii)
def test_a_huge_sequence_is_dropped_whole(heard, start, end):
    assert heard(start, *[b"1" * 4096] * 20, end, b"k") == ["k"]


@pytest.mark.parametrize("gap", [0.02, 0.2, 3600])
def test_a_marked_paste_stays_a_paste_wherever_it_is_cut(heard, gap):
    for pieces in cuts(b"\x1b[200~kd\x1b[201~"):
        *pasted, last = [one for one in heard(*pieces, b"s", gap=gap) if one != "escape"]
        assert last == "s" and pasted in (["paste kd"], ["paste k", "paste d"])


def test_a_paste_is_cut_short_and_the_keys_in_it_do_nothing(heard):
    assert heard(b"\x1b[200~\x1b[D" + b"k" * 99_000 + b"\x1b[201~") == ["paste " + "k" * LONGEST_PASTE]

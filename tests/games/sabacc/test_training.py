"""The trainer has its own copy of the rules and of `master`'s inputs. Its hands are replayed here."""

import shutil
import subprocess
from collections import defaultdict, deque
from pathlib import Path

import pytest

from sabacc_tui.cardkit.dealing import Pick
from sabacc_tui.cardkit.moves import Bet, Check, Fold, Raise, See, Stand
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Play, Roll
from sabacc_tui.games.sabacc.bots.master.choices import CHANGES, TRAITS, choices
from sabacc_tui.games.sabacc.bots.master.features import Facts, features
from sabacc_tui.games.sabacc.bots.master.network import PLAY, evaluate
from sabacc_tui.games.sabacc.rules.steps import Call, Draw, Lock, Pass, Switch
from tests.helpers import setup

TRAINER = Path(__file__).parents[3] / "sabacc_tui" / "games" / "sabacc" / "training" / "train.c"
# The trainer forgets who was passed which card, so its count of the deck can be a card or two out.
COUNTED = slice(8, 10)


def traced_hands(folder):
    subprocess.run(["cc", TRAINER, "-o", folder / "train", "-lm"], check=True)
    lines = subprocess.run([folder / "train", "trace", PLAY, "60"], capture_output=True, text=True, check=True)
    hands = []
    for word, *numbers in map(str.split, lines.stdout.splitlines()):
        if word == "rules":
            hands.append(defaultdict(deque))
        hands[-1][word].append([float(number) for number in numbers])
    return hands


def begun(size, call_turn, max_turns, limit, pot_penalty, any_time, field, redeals, fines, shifts, ante, pot, *credits):
    rules = {"hand_size": size, "call_turn": call_turn, "max_turns": max_turns, "bet_limit": limit}
    rules |= {"shift_die": 60, "shift_on": tuple(range(1, shifts + 1))}
    rules |= {"bomb_out_penalty": ("ante", "hand-pot")[pot_penalty]}
    rules |= {"shift_timing": ("after-draw", "any-time")[any_time]}
    rules |= {"field": bool(field), "shift_effect": ("pass", "redeal")[redeals], "call_penalty": bool(fines)}
    hand = begin(setup(credits, ante=ante, pot=pot, **rules))
    hand.apply(Play(len(credits), Ante(ante)))
    return hand


def luck(chance, trace):
    if not isinstance(chance, Pick):
        return Roll(1 if trace["roll"].popleft()[0] else chance.ways)
    (value,) = trace[f"{chance.luck.__name__.lower()}{chance.seat}"].popleft()
    return chance.outcome([card.value for card in chance.cards].index(value))


def move(view, kind, amount):
    card = next((card for card in view.loose if card.value == amount), None)
    see = See() if view.to_see else Check()
    return (None, Stand(), Draw(), Switch(card), Call(), Fold(), see, view.wager(amount), Pass(), Lock(card))[kind]


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_trainer_has_the_same_inputs_and_outputs_as_the_master(tmp_path):
    compared = 0
    for trace in traced_hands(tmp_path):
        hand = begun(*map(int, trace["rules"][0] + trace["stakes"][0]))
        while trace["move"]:
            if chance := hand.chance():
                hand.apply(luck(chance, trace))
                continue
            view = hand.view(hand.waiting_for()[0])
            ours, theirs = features(facts := Facts(view)), trace["features"].popleft()
            assert evaluate(PLAY, theirs) == pytest.approx(trace["outputs"].popleft(), abs=0.05)
            assert ours[COUNTED] == pytest.approx(theirs[COUNTED], abs=0.4)
            del ours[COUNTED], theirs[COUNTED]
            assert list(map(float, ours)) == pytest.approx(theirs, abs=1e-4)
            wagers = [one.move.amount for one in choices(facts) if one.allowed and isinstance(one.move, (Bet, Raise))]
            assert wagers == trace["wagers"].popleft()
            made, traits = move(view, *map(int, trace["move"].popleft())), trace["traits"].popleft()
            choice = next(one for one in choices(facts) if one.move == made)
            changes = [*map(float, choice.changes), *[0] * TRAITS][: TRAITS - CHANGES]
            assert traits[choice.kind] == 1
            assert changes == pytest.approx(traits[CHANGES:], abs=1e-4 if isinstance(made, Lock) else 0.4)
            hand.apply(Play(view.seat, made))
            compared += 1
    assert compared > 1000

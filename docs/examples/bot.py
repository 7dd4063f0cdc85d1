#!/usr/bin/env python3
"""A bot for `sabacc simulate sabacc --bots regular,docs/examples/bot.py`. At other games it takes the first move."""

import json
import sys


def wishes(question):
    """What it would like to do, the best first."""
    view, wager = question["view"], question["wager"]
    distance = abs(view["total"])
    if distance > 23:
        # Too far: give up the card that does most harm.
        sign = 1 if view["total"] > 0 else -1
        _, worst = max((sign * value, card) for card, value in zip(view["cards"], view["values"], strict=True))
        return [f"switch {worst}", "check", "fold"]
    if distance < 18:
        return ["draw", "check", "see" if view["to_see"] <= 6 else "fold"]
    if distance >= 22 and wager and wager["verb"] == "bet":
        return [f"bet {min(view['hand_pot'], wager['most'])}"]
    return ["call", "stand", "check", "see"]


for line in sys.stdin:
    question = json.loads(line)
    steps = [f"{question['seat']} {wish}" for wish in wishes(question)] if question["game"] == "sabacc" else []
    legal = [step for step in steps if step in question["moves"] or " bet " in step]
    print([*legal, *question["moves"]][0], flush=True)

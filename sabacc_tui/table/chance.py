"""All luck comes from the night's seed, so that resuming never redeals or rerolls."""

import hashlib
import secrets
from random import Random

from sabacc_tui.engine.bout import Bout, View
from sabacc_tui.engine.steps import Chance, Play


def make_seed(text: str | None = None) -> str:
    """A secret seed, or one of fixed length that stands for any text that a player gives."""
    if text is None:
        return secrets.token_hex(16)
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def fated_way(bout: Bout[View], chance: Chance, seed: str) -> int:
    """How the chance that is due falls. Each seat has its own run of luck, whatever the others do."""
    key = f"{seed}:{chance.seat}:{bout.chances_fallen[chance.seat]}"
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=16).digest()) % chance.ways


def resolve_chance(bout: Bout[View], seed: str) -> None:
    """Roll and deal until a seat has to move."""
    while not bout.result and (chance := bout.chance()):
        bout.apply(chance.outcome(fated_way(bout, chance, seed)))


def bot_luck(bout: Bout[View], seed: str, seat: int) -> Random:
    """A bot's own generator for its next move, which is the same after a resume."""
    moves = sum(isinstance(step, Play) and step.seat == seat for step in bout.steps)
    return Random(f"{seed}:bot:{seat}:{moves}")

"""The games that test_contract.py and test_secrets.py hold, each with the package of its own tests.

That package must have a `secrets.py`, which test_secrets.py describes.
"""

from sabacc_tui.catalog import GAMES

EVERY_GAME = {name: f"tests.games.{name}" for name in GAMES} | {"tiny": "tests.tiny"}

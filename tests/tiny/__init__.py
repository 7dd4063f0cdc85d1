"""High Roll, a tiny game that lives wholly under `tests/`. It shows all that a game must write, and little more."""

from sabacc_tui.engine.game import Game, Measure, Preset, Tally, TallyKind
from tests.tiny.bots import BOTS, COACH
from tests.tiny.rules import HighRollRules, Throw
from tests.tiny.ui import UI

GAME = Game(
    name="tiny",
    title="High Roll",
    pitch="One hidden die each. Keep it or roll again; the highest wins.",
    bout="throw",
    seats=range(2, 5),
    measure=Measure.WINS,
    rules=HighRollRules,
    presets={"Long odds": Preset({"tiny_sides": 20}, "A d20.")},
    summary=lambda rules: [f"A d{rules.of(HighRollRules).tiny_sides}"],
    tallies=(Tally("throws", "Throws", TallyKind.BOUTS), Tally("top_faces", "Top faces", out_of="throws")),
    begin=Throw,
    bots=lambda: BOTS,
    coach=lambda: COACH,
    ui=lambda: UI,
)

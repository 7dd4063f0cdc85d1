"""The cantina's patrons: who they are."""

from dataclasses import dataclass

from sabacc_tui.engine.bots import Style


@dataclass(frozen=True, slots=True)
class Patron:
    style: Style
    about: str
    # Their own words on betting and on winning. The rest are in `sayings`.
    bets: str
    wins: str


PATRONS = {
    "Orrin": Patron(Style.TIGHT, "A clerk who counts it all twice.", "I've checked the sums.", "All in order."),
    "Vex": Patron(Style.WILD, "A swoop racer with no brakes.", "Full throttle!", "Eat my dust."),
    "Tessik": Patron(Style.SLY, "Sells what fell off a freighter.", "A small investment.", "Ssso kind of you."),
    "Mala": Patron(Style.SLY, "The singer, who misses nothing.", "Humour me, darling.", "Encore?"),
    "Pell": Patron(Style.TIGHT, "A moisture farmer, in town.", "That's a week's water.", "That fixes the pump."),
    "Juno": Patron(Style.WILD, "A pilot, in debt in six systems.", "It's borrowed anyway.", "Five systems to go!"),
    "Brakka": Patron(Style.WILD, "A bouncer on her night off.", "Move me, if you can.", "Mine."),
    "Sil": Patron(Style.SLY, "A hood, and two lights.", "Shall we?", "As foreseen."),
    "Odo": Patron(Style.TIGHT, "A droid that bought itself.", "Wager logged.", "Surplus detected."),
    "Nym": Patron(Style.TIGHT, "A scavenger who wastes nothing.", "Worth a scrap or two.", "Finders keepers."),
}  # fmt: skip

HABITS = {
    Style.TIGHT: "Seldom bluffs or cheats, and gives up a doubtful hand.",
    Style.WILD: "Bets often, bluffs often, and hates to fold.",
    Style.SLY: "Checks a good hand to raise it later, and likes a Skifter.",
}


def style_of(name: str) -> Style:
    return PATRONS[name].style if name in PATRONS else Style.PLAIN

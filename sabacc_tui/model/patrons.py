"""The cantina's patrons: who they are, and what they say."""

from dataclasses import dataclass
from random import Random

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.bout import Event, Occasion, Setup


@dataclass(frozen=True, slots=True)
class Patron:
    style: Style
    about: str
    # Their own words on betting and on winning. The rest they share with their style.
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
_SAYINGS = {
    Style.TIGHT: {
        Occasion.BET: ("I don't do this often.", "Carefully, now."),
        Occasion.FOLD: ("Not worth it.", "I can wait.", "A credit saved."),
        Occasion.CALL: ("That will do.", "Let's settle up."),
        Occasion.WIN: ("Patience pays.", "Thank you."),
        Occasion.BUST: ("That wasn't in the plan.", "Blasted shift."),
        Occasion.CAUGHT: ("I can explain.",),
        Occasion.THROW: ("I am owed something.",),
    },
    Style.WILD: {
        Occasion.BET: ("Who's scared?", "More! More!", "Cards are for cowards."),
        Occasion.FOLD: ("Bah. Next one.", "Even I have limits."),
        Occasion.CALL: ("Show me!", "Cards up, all of you!"),
        Occasion.WIN: ("Drinks are on you!", "Never in doubt."),
        Occasion.BUST: ("Boom!", "Worth it."),
        Occasion.CAUGHT: ("So what?", "Prove it!"),
        Occasion.THROW: ("Have a drink on me!",),
    },
    Style.SLY: {
        Occasion.BET: ("Is that a lot? I forget.", "Just a hunch.", "Do stay in."),
        Occasion.FOLD: ("You'd never guess what I had.", "Have this one."),
        Occasion.CALL: ("I'm curious.", "No time like now."),
        Occasion.WIN: ("Oh, is that good?", "Beginner's luck."),
        Occasion.BUST: ("Just as I planned.", "How careless of me."),
        Occasion.CAUGHT: ("Who put that there?", "It came with the sleeve."),
        Occasion.THROW: ("Oops. How clumsy.",),
    },
}
_CHATTINESS = {Occasion.BET: 0.2, Occasion.FOLD: 0.1, Occasion.CALL: 0.3, Occasion.WIN: 0.6, Occasion.BUST: 0.3}


def style_of(name: str) -> Style:
    return PATRONS[name].style if name in PATRONS else Style.PLAIN


def saying(name: str, occasion: Occasion, luck: Random) -> str:
    if not (patron := PATRONS.get(name)) or luck.random() >= _CHATTINESS.get(occasion, 1):
        return ""
    own = {Occasion.BET: [patron.bets], Occasion.WIN: [patron.wins]}.get(occasion, [])
    return luck.choice([*_SAYINGS[patron.style][occasion], *own])


def table_talk(event: Event, setup: Setup, spoken: int) -> tuple[int, str]:
    """A seat and its words, if any. Only public things go into them, so they can't be a tell."""
    if not (stirred := event.occasion()):
        return 0, ""
    seat, occasion = stirred
    luck = Random(f"{setup.hand} {setup.seats} {seat} {occasion} {spoken}")
    return seat, saying(setup.seats[seat - 1].name, occasion, luck)

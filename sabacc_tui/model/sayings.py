"""What the patrons say. Each line must suit every game in which its occasion can come up, and fit a phone."""

from typing import NamedTuple

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.bout import Occasion

# fmt: off
BY_STYLE = {
    Style.TIGHT: {
        Occasion.BET: (
            "I don't do this often.", "Carefully, now.", "I have thought this over.", "A measured sum.",
            "This is within my budget.", "I'd like a receipt.", "For once, yes.", "I was saving these.",
            "Count it, if you like.", "No need to follow me.",
        ),
        Occasion.RAISE: (
            "That figure is too low.", "Let me correct that.", "Plus interest.", "I must insist.", "And a surcharge.",
        ),
        Occasion.ALL_IN: ("That's the rainy-day fund.", "I feel quite ill.", "Every last credit. Oh dear."),
        Occasion.FOLD: (
            "Not worth it.", "I can wait.", "A credit saved.", "Too rich for me.", "I'll keep what I have.",
            "The night is long.", "No, thank you.", "I've seen how this ends.", "Somebody has to be sensible.",
            "I'll watch. It's free.",
        ),
        Occasion.CALL: (
            "That will do.", "Let's settle up.", "Before anything else moves.", "Time to close the books.",
            "Enough. Let's see them.", "I'd like to stop here.",
        ),
        Occasion.WIN: (
            "Patience pays.", "Thank you.", "Slow and steady.", "That goes straight in the jar.",
            "About what I expected.", "I'll stack these neatly.", "A modest return.", "No cause for a fuss.",
            "Worth the wait.", "I may order a small drink.",
        ),
        Occasion.BUST: (
            "That wasn't in the plan.", "I should have stayed home.", "There must be some mistake.",
            "I'll be up all night over that.", "So much for caution.", "That comes out of supper.",
        ),
        Occasion.CAUGHT: ("I can explain.", "It was only the once.", "Please don't tell my mother."),
        Occasion.THROW: ("I am owed something.", "And I paid for that drink.", "I have been patient enough."),
        Occasion.FLOORS: ("I did ask nicely.", "I'm not paying for the chairs.", "Now, where were we?"),
        Occasion.FLOORED: ("I'll be sending you a bill.", "This was my good coat.", "Never again."),
    },
    Style.WILD: {
        Occasion.BET: (
            "Who's scared?", "More! More!", "Thinking is for cowards.", "Wake up, table!", "Let's make it hurt.",
            "I haven't even looked.", "That pot looks hungry.", "Keep up or go home.", "I feel lucky. I always do.",
            "Credits are for throwing.", "Too quiet in here.", "Come and get it!",
        ),
        Occasion.RAISE: (
            "You call that a bet?", "Higher!", "Now it's a game.", "That, and a bit for the band.", "Don't tickle me.",
        ),
        Occasion.ALL_IN: ("The lot!", "Who needs a ride home?", "Take my boots as well!"),
        Occasion.FOLD: (
            "Bah. Next one.", "Even I have limits.", "Don't get used to it.", "This hurts more than losing.",
            "Nobody saw that.", "Who dealt this?", "I'm only getting a drink.",
        ),
        Occasion.CALL: (
            "Show me!", "Cards up, all of you!", "I'm bored. Flip them.", "Let's see the damage.", "No more dancing!",
            "Right here, right now.",
        ),
        Occasion.WIN: (
            "Drinks are on you!", "Never in doubt.", "Ha! Again!", "Somebody fetch a bucket.", "Louder, band!",
            "And they say I can't count.", "Come home, little credits.", "Did you all see that?",
            "I'll have it spent by dawn.", "Pure skill. Mostly.",
        ),
        Occasion.BUST: (
            "Boom!", "Worth it.", "What a way to go!", "I'd do it again.", "Did you see the size of that?",
            "Only a scratch.",
        ),
        Occasion.CAUGHT: ("So what?", "Prove it!", "It nearly worked, though."),
        Occasion.THROW: ("Have a drink on me!", "Catch!", "You looked thirsty."),
        Occasion.FLOORS: ("Who's next?", "Best hand I've had all night!", "Get up, I was enjoying that."),
        Occasion.FLOORED: ("Good one! Is that my tooth?", "The floor cheated.", "Best of three?"),
    },
    Style.SLY: {
        Occasion.BET: (
            "Is that a lot? I forget.", "Just a hunch.", "Do stay in.", "Oh, my hand slipped.",
            "You look worried. Don't be.", "I'm probably bluffing.", "Only to keep you company.",
            "Let's call it a question.", "What would you do, in my seat?", "Pay me no mind.",
        ),
        Occasion.RAISE: (
            "I hoped you'd say that.", "Since you mention it.", "How brave. A little more?", "Did I not say? More.",
            "Mind the step.",
        ),
        Occasion.ALL_IN: ("It's only money.", "Now you'll have to guess.", "All of it. Do take your time."),
        Occasion.FOLD: (
            "You'd never guess what I had.", "Have this one.", "I've learned what I wanted.", "Call it a gift.",
            "Another time, perhaps.", "You blinked. I'll remember.", "I prefer to watch you.", "Spend it slowly.",
        ),
        Occasion.CALL: (
            "I'm curious.", "No time like now.", "Let's all be honest, for once.", "Masks off.",
            "I do love an ending.", "Indulge me.",
        ),
        Occasion.WIN: (
            "Oh, is that good?", "Beginner's luck.", "For me? You shouldn't have.", "I hardly know the rules.",
            "You were so close.", "I'll take good care of them.", "What a surprise.", "No hard feelings, I hope.",
            "Do tell me how I did that.", "They seem to like me.",
        ),
        Occasion.BUST: (
            "Just as I planned.", "How careless of me.", "Now you'll underrate me.", "Let's not speak of it.",
            "One must lose a few.", "How very instructive.",
        ),
        Occasion.CAUGHT: ("Who put that there?", "It came with the sleeve.", "I was minding it for a friend."),
        Occasion.THROW: ("Oops. How clumsy.", "It suits you.", "There was a fly on you."),
        Occasion.FLOORS: ("You seem to have tripped.", "I abhor violence.", "Mind the furniture."),
        Occasion.FLOORED: ("I have a long memory.", "I let you have that.", "Sleep lightly."),
    },
}
# fmt: on


class Own(NamedTuple):
    """The lines that are one patron's alone."""

    bets: tuple[str, ...]
    wins: tuple[str, ...]
    # On going broke, and on taking a seat that somebody has left.
    leaves: str
    arrives: str
    # To a person whom they know: with nothing between them, down to them, up on them, and after their last brawl.
    greets: str
    down: str
    up: str
    lost_brawl: str
    won_brawl: str


# fmt: off
OWN = {
    "Orrin": Own(
        ("Carry the three... yes.", "Entered under Expenses."), ("It balances.", "I'll initial that."),
        "My accounts are closed.", "Is this seat spoken for?", "Good evening. You're on time.",
        "You have {credits} of mine. I counted.", "You're {credits} down to me. It's on file.",
        "My spectacles never recovered.", "No more scuffles, I trust.",
    ),
    "Vex": Own(
        ("Brakes are extra weight.", "Try and catch me."), ("First over the line!", "New lap record!"),
        "Out of fuel. See you!", "Shove up, I'm parked outside.", "You again! Race you to the pot.",
        "I want my {credits} back. Fast.", "Your {credits} bought me new fins!",
        "I've had softer crashes than you.", "Still limping? Ha!",
    ),
    "Tessik": Own(
        ("A ssspecial price, for you.", "Thisss offer won't last."), ("No refundsss.", "A pleasure doing businesss."),
        "Ssstock's all gone.", "I sssmell customers.", "My favourite cussstomer.",
        "{credits} of mine. I don't forget debtsss.", "{credits} ssso far. Come to buy more?",
        "You ssstood on my tail.", "Hasss the bite healed?",
    ),
    "Mala": Own(
        ("Once more, with feeling.", "This one's for the back row."), ("You've been a lovely crowd.", "Tips go here."),
        "That's my last number.", "I'm between sets. Deal me in.", "I never forget a face, darling.",
        "I sang all week for that {credits}.", "Your {credits} paid for this dress.",
        "I sang with a split lip, you know.", "I wrote a song about your fall.",
    ),
    "Pell": Own(
        ("Might as well plant it.", "Don't tell them at home."), ("Good as rain.", "Fine harvest, that."),
        "Dry as a bone. Good night.", "Mind if I rest my feet?", "Evening, neighbour.",
        "That {credits} was for the pump.", "Your {credits} dug us a new well.",
        "Couldn't lift a bucket, after you.", "Farm work builds an arm, eh?",
    ),
    "Juno": Own(
        ("Put it on my tab.", "I've flown through worse."), ("The ship eats tonight.", "Tell nobody I'm solvent."),
        "Make that seven systems.", "If anyone asks, I'm not here.", "Oh good, you're no collector.",
        "You took {credits}. It wasn't even mine.", "Your {credits}? Long gone, sorry.",
        "I still fly with one eye shut.", "No grudge about the stool?",
    ),
    "Brakka": Own(
        ("Pay or leave.", "Door's that way."), ("Good.", "Any complaints? No."),
        "Back to the door, then.", "My seat now.", "You. I know you.",
        "{credits}. Mine. Tonight.", "Took {credits} off you. Want more.",
        "Nobody floors me twice.", "Threw you out once. Behave.",
    ),
    "Sil": Own(
        ("It is already decided.", "The lights say yes."), ("It was always mine.", "So it goes."),
        "This, too, was foreseen.", "I was always going to sit here.", "You were expected.",
        "The {credits} will find its way back.", "{credits}, and still you return.",
        "You saw under the hood. Forget it.", "You fell as I dreamed you would.",
    ),
    "Odo": Own(
        ("Risk within tolerance.", "Allocating funds."), ("Upgrade fund increased.", "Simulating joy."),
        "Funds: zero. Powering down.", "Vacancy detected.", "Face recognised. Hello again.",
        "Outstanding: {credits}. Recovering.", "Income from you to date: {credits}.",
        "Dent 14 is filed under your name.", "Has your casing been repaired?",
    ),
    "Nym": Own(
        ("Found these in a vent.", "Hardly used, these."), ("Somebody left these lying here.", "Into the sack."),
        "Picked clean. Me!", "Nobody using this chair?", "Dropped anything lately?",
        "{credits} of mine. Took a year to find.", "Still got your {credits}. Every chip.",
        "Kept the tooth you knocked out.", "Kept a button off you, last fight.",
    ),
}
# fmt: on

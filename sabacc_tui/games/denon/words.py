"""What became of a hand, in words."""

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.posts import SPECIALS, Flash
from sabacc_tui.games.denon.rules.rounds import Round
from sabacc_tui.text import listed, signed

# By whether it is the Flash Round.
ADVICE = {
    True: "Half the time a shift erases all that you don't lock, and adds a d20 to your Core Value.",
    False: "Take a card, a Skifter, both or neither.",
}
SKIFTER_RISK = "A Skifter is a cheat: +5 or -5, if nobody sees it."


def lock_words(played: Round) -> str:
    post, held = played.post, played.before
    if not isinstance(post, Flash):
        return ""
    if (post.core, len(post.specials)) == (held.core, len(held.specials)):
        return "Locked it all."
    core = [f"Core {post.core}"] if post.core else []
    return f"Locked {listed([*core, *(special.title for special in post.specials)]) or 'nothing'}."


def dice_words(played: Round) -> str:
    """What the dice of one round did."""
    post, told = played.post, []
    if played.erased:
        lost = "the rest" if isinstance(post, Flash) and (post.core or post.specials) else "it all"
        return f"A shift erased {lost} and added {played.shift_roll}."
    if post.card == "core":
        told.append(f"A card added {played.card_roll}.")
    elif post.card:
        special = SPECIALS[played.card_roll - 1]
        told.append(f"Drew {special.title} ({signed(special.value)}).")
    if played.status is Status.CAUGHT:
        return " ".join([*told, f"Caught with a {post.skifter:+} Skifter!"])
    if post.skifter:
        told.append(f"Hid a {post.skifter:+} Skifter.")
    if played.status is Status.BOMBED:
        told.append("Bombed out!")
    elif isinstance(post, Flash):
        told.append("A harmless shift." if played.shifted else "No shift.")
    return " ".join(told) or "Stood."

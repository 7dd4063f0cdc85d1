"""A Thunder post as a puzzle."""

from sabacc_tui.description.puzzle import Option
from sabacc_tui.games.denon.bots.coach import order, prospects
from sabacc_tui.games.denon.bots.levels import for_the_pot, rivals_of
from sabacc_tui.games.denon.rules.posts import SPECIALS, Holding, Thunder
from sabacc_tui.games.denon.rules.rounds import CAUGHT_CHANCE
from sabacc_tui.games.denon.rules.view import OPTIONS, DenonView
from sabacc_tui.games.denon.ui.faces import faces
from sabacc_tui.text import counted, listed, percent, signed
from sabacc_tui.ui.play.puzzle import Position

STRONG = 20


def _option(view: DenonView, held: Holding, post: Thunder) -> Option:
    seen = prospects(view, post)
    endings = for_the_pot(rivals_of(view)).endings(held, post)
    strong = sum(chance for ending, chance in endings.items() if abs(ending.net) >= STRONG)
    fates = {f"reaches {STRONG} or better": strong, "bombs": seen.bomb, "is caught": seen.caught + seen.tie}
    told = listed(f"{fate} {percent(chance)}" for fate, chance in fates.items() if chance)
    because = f"It {told} of the time." if told else f"It risks nothing, but can't reach {STRONG}."
    if post == Thunder():
        because = f"It risks nothing, and that is how often {signed(held.net)} holds up."
    return Option(post, order(held, post), seen.pot, because)


def position(view: DenonView) -> Position | None:
    if not view.history or view.flashing:
        return None
    held = view.history.holding
    return Position(
        faces=faces(held),
        facts=[
            f"Your net is {signed(held.net)}, with {counted(rivals_of(view), 'rival')}.",
            f"A Core card adds a d6. A Special adds one of {' '.join(signed(one.value) for one in SPECIALS)}.",
            f"A Skifter is seen {percent(CAUGHT_CHANCE)} of the time.",
        ],
        shown=[f"You hold {listed(f'{one.name} {signed(one.value)}' for one in faces(held))}."],
        goal="Which last post takes most of the pot, on average?",
        options=[_option(view, held, Thunder(*options)) for options in OPTIONS],
    )

"""The next key on the way to a post, for the lesson."""

from sabacc_tui.games.denon.rules.posts import Post
from sabacc_tui.games.denon.ui.draft import CARD_WORDS, CORE, SKIFTER_WORDS, Draft, Row
from sabacc_tui.ui.play.board import Pointer


def next_key(draft: Draft, post: Post) -> Pointer:
    goal = Draft(draft.held, draft.flashing)
    goal.copy(post)
    # Each row that is not yet as it should be: its name, and how to mend it.
    wrong: dict[Row, tuple[str, Pointer]] = {}
    if draft.core != goal.core:
        if goal.core == draft.held.core:
            key = "space"
        else:
            key = "left" if draft.core < goal.core else "right"
        wrong[CORE] = "your Core Value", Pointer(key, f"lock {goal.core} in the InterField")
    for place in sorted(draft.locked ^ goal.locked):
        title = draft.held.specials[place].title
        wrong[place] = title, Pointer("space", f"{'lock' if place in goal.locked else 'unlock'} {title}")
    if not wrong:
        if draft.card != goal.card:
            return Pointer("d", f"pick the card “{CARD_WORDS[goal.card]}”")
        if draft.skifter != goal.skifter:
            return Pointer("s", f"pick the Skifter “{SKIFTER_WORDS[goal.skifter]}”")
        return Pointer("enter")
    if draft.row in wrong:
        return wrong[draft.row][1]
    row = next(iter(wrong))
    return Pointer("up" if draft.rows.index(row) < draft.rows.index(draft.row) else "down", f"go to {wrong[row][0]}")

"""What a player is told and asked between bouts, and about trouble."""

from collections.abc import Callable

from sabacc_tui.catalog import GAMES, game_for_trouble
from sabacc_tui.description.table import MoveChoice, Phrase, Tone
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import ante_words
from sabacc_tui.engine.steps import Move
from sabacc_tui.model.night import Grudge
from sabacc_tui.table.frames import BuyIn, BuyRound, Fight, Frame, LetGo, NewHand, NightView, Throw, price_of_a_round
from sabacc_tui.table.standing import place
from sabacc_tui.text import counted, listed, signed

# Cuts a name to a width, for a screen.
Fit = Callable[[str, int], str]

_CAUSES = {
    "cheat": "{} was caught cheating.",
    "beaten": "{} beat a hand that should have won.",
    "fleeced": "{} took half your credits or more.",
}


def _whole(name: str, width: int) -> str:
    return name


def between_choices(frame: Frame, again: str) -> list[MoveChoice]:
    """The moves that begin the next bout, or answer trouble. `again` names another bout of the same game."""
    night, game = frame.night, GAMES[frame.night.game]

    def choice(key: str, label: str, move: Move, due: bool = True) -> MoveChoice:
        return MoveChoice(key, label, move, frame.refusal(move), due)

    if night.grudge and night.grudge.thrown:
        price = price_of_a_round(night.quarrel[2])
        return [
            choice("y", "Fight", Fight()),
            choice("b", f"Buy a round for {price:,}" if price else "Back down", BuyRound()),
        ]
    if night.grudge:
        return [choice("y", "Throw your drink", Throw()), choice("l", "Let it go", LetGo())]
    if night.me and not night.me.credits:
        buy_in = choice("b", f"Buy back in for {night.rules.starting_credits:,}", BuyIn())
        watch = choice("n", "Watch a hand", NewHand(), not night.refusal(NewHand()))
        return [buy_in, watch] if night.format.allows_rebuys else [watch]
    again, extra = again if night.game == frame.view.setup.game else f"Deal {game.short}", game.sabacc_ante(night.rules)
    if night.format.house_names_ante:
        stake, credits = game.knockout_stake(night.ante)
        again += f", {stake} {ante_words(credits, extra)}"
    elif night.my_deal:
        again += f", ante {ante_words(night.ante, extra)}"
    raised = f"Raise the ante to {ante_words(night.ante + CHIP, extra)}"
    return [choice("n", again, NewHand()), choice("r", raised, NewHand(raise_ante=True), night.my_deal)]


def finish_words(night: NightView, fit: Fit = _whole) -> Phrase:
    """What to say to a player who is out, if they are."""
    if night.me and night.me.place:
        return Phrase(f"{fit(night.me.name, 20)}, you finish {place(night.me, night.seated)}.", Tone.NOTABLE)
    if night.me and not night.me.credits:
        return Phrase(f"{fit(night.me.name, 20)}, you are out of credits.", Tone.BAD)
    return Phrase()


def winnings_words(frame: Frame) -> Phrase:
    view = frame.view
    if not (view.result and view.seat and (before := view.setup.seats[view.seat - 1].credits)):
        return Phrase()
    change = view.result.seats[view.seat].credits - before
    outcome = f"You are {abs(change):,} {'up' if change > 0 else 'down'}" if change else "You break even"
    return Phrase(f"{outcome} on that {GAMES[view.setup.game].bout}. ", Tone.GOOD if change > 0 else Tone.PLAIN)


def why_thrown(grudge: Grudge) -> str:
    return "for cheating" if grudge.why == "cheat" else "over that pot"


def quarrel_words(night: NightView, by_name: bool = False, fit: Fit = _whole) -> tuple[str, str]:
    """For the player who is being asked, who at a shared keyboard must be named."""
    assert night.grudge
    thrower, target, stake = night.quarrel
    prize = f"{stake:,} credits" if stake else "pride"
    peace = "buy you a round" if price_of_a_round(stake) else "back down"
    one, other = fit(thrower.name, 16), fit(target.name, 16)
    if night.grudge.thrown:
        return (
            f"Trouble! {one} throws a drink at {other if by_name else 'you'}, {why_thrown(night.grudge)}.",
            f"Fight, and it's {game_for_trouble().trouble_words(night.rules)} for {prize}. Then play goes on.",
        )
    opening = f"Trouble, {one}!" if by_name else "Trouble!"
    return (
        f"{opening} {_CAUSES[night.grudge.why].format(other)}",
        f"Throw your drink, and {other} must either brawl with you for {prize} or {peace}.",
    )


def closing_words(night: NightView) -> tuple[str, str]:
    """Whose night it was, and how the player leaves it."""
    best, me = min(night.seated, key=lambda player: player.standing), night.me
    winners = listed(f"{player.name}'s" for player in night.seated if player.standing == best.standing)
    verdict = "The night is yours!" if me and me.standing == best.standing else f"The night is {winners}."
    if best.net <= 0:
        verdict = "Nobody is ahead."
    if not me:
        return verdict, ""
    where = f"{place(me, night.seated)} after {counted(night.hands, GAMES[night.game].bout)}"
    return verdict, f"You leave with {me.credits:,} credits ({signed(me.net)}), {where}."


END_NIGHT = "Everyone cashes out and this game is finished for good. To go on another day, just quit: it is saved."

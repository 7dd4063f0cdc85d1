"""Coming and going. A seat changes hands between bouts; until then its holder is `leaving`."""

from dataclasses import replace
from itertools import count
from random import Random

from sabacc_tui.engine.bout import Occasion
from sabacc_tui.model.night import LATEST_LEFT, MOST_REMEMBERED, Night, Note, Player
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.model.talk import saying
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.books import noted, with_player
from sabacc_tui.table.names import unlike
from sabacc_tui.text import clean


def newcomer(player_id: str, name: str, credits: int, bot: str = "") -> Player:
    return Player(player_id, name, credits, credits, bot, trend=(credits,))


def refusal(night: Night, player_id: str) -> str | None:
    """Why there is no seat for a person."""
    if not any(player.bot for player in night.seated):
        return "Every seat has a person in it. You can watch."
    people = [person.id for person in night.people_ever]
    if len(people) >= MOST_REMEMBERED and player_id not in people:
        return f"This table keeps the credits of {MOST_REMEMBERED} people, and can't seat another. Open a new one."
    return None


def join(night: Night, player_id: str, name: str, credits: int) -> Night:
    """Gives a person a bot's seat, a broke one's if possible. One who has sat here before has their old credits."""
    bots = [player for player in night.seated if player.bot]
    known = next((player for player in (*night.players, *night.left) if player.id == player_id), None)
    person = known or newcomer(player_id, _unlike_the_others(night, clean(name) or NAMELESS), credits)
    return _swap(night, min(reversed(bots), key=lambda bot: bool(bot.credits)), person)


def leave(night: Night, player_id: str, credits: int) -> Night:
    """Gives a person's seat to a bot: one that gave a seat up and has credits, or else a new one."""
    gone = (*(player for player in night.players if player.leaving), *reversed(night.left))
    bot = next((player for player in gone if player.bot and player.credits), None)
    if not bot:
        name = next(iter(_yet_to_come(night) or PATRONS))
        bot = newcomer(_free_id(night), _unlike_the_others(night, name), credits, night.bot_level)
    return _swap(night, night.player(player_id), bot)


def see_off_the_broke(night: Night, credits: int) -> Night:
    """Has each broke bot say goodbye. With `newcomers` its seat goes to a patron who hasn't been in tonight."""
    for bot in [player for player in night.seated if player.bot and not player.credits]:
        luck = Random(f"{night.seed}:newcomer:{bot.id}")
        words, said = saying(bot.name, Occasion.BROKE, night.said, luck)
        if words:
            night = noted(replace(night, said=said), Note(f"{bot.name} leaves, broke. “{words}”"))
        if night.newcomers and (waiting := _yet_to_come(night)):
            taker = newcomer(_free_id(night), luck.choice(waiting), credits, bot.bot)
            night = _swap(night, bot, replace(taker, rebuys=(night.hands,)))
            night = noted(night, Note(f"{taker.name} takes {bot.name}'s seat, and buys in for {credits:,}."))
    return night


def _yet_to_come(night: Night) -> list[str]:
    names = {player.name.casefold() for player in (*night.players, *night.left)}
    return [patron for patron in PATRONS if patron.casefold() not in names]


def _free_id(night: Night) -> str:
    ids = {player.id for player in (*night.players, *night.left)}
    return next(f"p{number}" for number in count(1) if f"p{number}" not in ids)


def clear_seats(night: Night) -> Night:
    """Removes those who were leaving, unless the bout on the table still needs them."""
    needed = (*night.sitting, night.dealer)
    gone = tuple(player for player in night.players if player.leaving and player.id not in needed)
    players = tuple(player for player in night.players if player not in gone)
    left = (*night.left, *gone)
    earlier = (player for player in left[:-LATEST_LEFT] if not player.bot and (player.net or player.tally))
    return replace(night, players=players, left=(*earlier, *left[-LATEST_LEFT:]))


def _swap(night: Night, holder: Player, taker: Player) -> Night:
    night = with_player(night, replace(holder, leaving=True))
    taker = replace(taker, leaving=False, away=False)
    if any(player.id == taker.id for player in night.players):
        return clear_seats(with_player(night, taker))
    place = night.players.index(night.player(holder.id)) + 1
    players = (*night.players[:place], taker, *night.players[place:])
    left = tuple(player for player in night.left if player.id != taker.id)
    return clear_seats(replace(night, players=players, left=left))


def _unlike_the_others(night: Night, name: str) -> str:
    return unlike(name, (player.name for player in (*night.players, *night.left)))

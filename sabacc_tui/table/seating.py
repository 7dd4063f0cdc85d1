"""Coming and going at a shared table. A seat changes hands between bouts; until then its holder is `leaving`."""

from dataclasses import replace
from itertools import count

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import MOST_LEFT, Night, Player
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.table.books import with_player
from sabacc_tui.table.names import unlike
from sabacc_tui.text import clean


def newcomer(player_id: str, name: str, credits: int, bot: str = "") -> Player:
    return Player(player_id, name, credits, credits, bot, trend=(credits,))


def join(night: Night, player_id: str, name: str, credits: int) -> Night:
    """A person takes a bot's seat, a broke one's if possible. One who has sat here before has their old credits."""
    bots = [player for player in night.seated if player.bot]
    if not bots:
        raise Illegal("Every seat has a person in it. You can watch.")
    known = next((player for player in (*night.players, *night.left) if player.id == player_id), None)
    person = known or newcomer(player_id, _unlike_the_others(night, clean(name) or NAMELESS), credits)
    return _swap(night, min(reversed(bots), key=lambda bot: bool(bot.credits)), person)


def leave(night: Night, player_id: str, level: str, credits: int) -> Night:
    """A bot takes the seat: one that gave a seat up and has credits, or else a new one."""
    gone = (*(player for player in night.players if player.leaving), *reversed(night.left))
    bot = next((player for player in gone if player.bot and player.credits), None)
    if not bot:
        ids, names = zip(*((player.id, player.name) for player in (*night.players, *night.left)), strict=True)
        name = next((patron for patron in PATRONS if patron not in names), next(iter(PATRONS)))
        bot_id = next(f"p{number}" for number in count(1) if f"p{number}" not in ids)
        bot = newcomer(bot_id, _unlike_the_others(night, name), credits, level)
    return _swap(night, night.player(player_id), bot)


def clear_seats(night: Night) -> Night:
    """Those who were leaving go, unless the bout on the table still needs them."""
    needed = (*night.sitting, night.dealer)
    gone = tuple(player for player in night.players if player.leaving and player.id not in needed)
    players = tuple(player for player in night.players if player not in gone)
    return replace(night, players=players, left=(*night.left, *gone)[-MOST_LEFT:])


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

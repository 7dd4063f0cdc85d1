"""Keeping the books: each function gives the night after one change to its ledger."""

from collections.abc import Callable
from dataclasses import replace

from sabacc_tui.catalog import GAMES, game_for_trouble
from sabacc_tui.engine.bout import Ending, Result, Seat, Setup, Venue
from sabacc_tui.engine.game import Game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.voice import Voice
from sabacc_tui.model.night import TREND_POINTS, Night, Note, Player
from sabacc_tui.model.tallies import added

MOST_NOTES = 20


def with_player(night: Night, player: Player) -> Night:
    return replace(night, players=tuple(player if other.id == player.id else other for other in night.players))


def note_about(tell: Callable[[Voice], str], *players: Player) -> Note:
    """A note worded for onlookers and for each person in it. `tell` gets a voice that numbers `players` from 1."""
    names = {number: player.name for number, player in enumerate(players, 1)}
    to = {player.id: tell(Voice(names, you=number)) for number, player in enumerate(players, 1) if not player.bot}
    return Note(tell(Voice(names)), to)


def noted(night: Night, note: Note) -> Night:
    return replace(night, notes=(*night.notes, note)[-MOST_NOTES:])


def solvent(night: Night) -> list[Player]:
    return [player for player in night.seated if player.credits]


def next_dealer(night: Night) -> Player:
    """Who deals next: the deal passes left to the next seat with credits."""
    first = night.players.index(night.player(night.dealer)) + bool(night.hands)
    round_the_table = night.players[first:] + night.players[:first]
    dealt_in = {player.id for player in night.dealt_in if player.credits}
    return next((player for player in round_the_table if player.id in dealt_in), night.seated[0])


def begin_bout(night: Night) -> Night:
    return replace(take_seats(night), bouts=night.bouts + 1, settled=False, notes=())


def begin_brawl(night: Night, *fighters: str) -> Night:
    """The night with a brawl begun. It is no hand, so the deal stays where it is."""
    return replace(night, sitting=fighters, bouts=night.bouts + 1, settled=False, brawling=True, notes=())


def take_seats(night: Night) -> Night:
    sitting = tuple(player.id for player in night.dealt_in)
    return replace(night, dealer=next_dealer(night).id, sitting=sitting, brawling=False)


def game_on_table(night: Night) -> Game:
    return game_for_trouble() if night.brawling else GAMES[night.game]


def bout_title(setup: Setup, brawling: bool) -> str:
    return "A brawl" if brawling else f"{GAMES[setup.game].bout.title()} {setup.hand}"


def setup_for(night: Night, rules: HouseRules, venue: Venue | None = None) -> Setup:
    game = game_on_table(night)
    players = [*map(night.player, night.sitting)]
    if night.brawling and game.venues:
        venue = game.venues().for_trouble(rules, tuple(seat for seat, one in enumerate(players, 1) if one.guarded))
    seats = tuple(Seat(player.name, player.credits - night.held_back(player)) for player in players)
    return Setup(
        game=game.name,
        seats=seats,
        dealer=len(seats) if night.brawling else night.sitting.index(night.dealer) + 1,
        ante=night.ante,
        rules=night.rules_for(game, rules),
        hand=night.hands if night.brawling else night.hands + 1,
        sabacc_pot=night.sabacc_pot,
        venue=venue or game.usual_venue(),
    )


def settle(night: Night, game: str, result: Result) -> Night:
    hands = night.hands + 1
    for seat, player in enumerate([*map(night.player, night.sitting)], 1):
        night = with_player(night, _after(player, game, result.seats[seat], night.held_back(player)))
    if night.brawling:
        return replace(night, settled=True)
    return replace(
        night,
        players=tuple(replace(player, trend=_trend(player, hands)) for player in night.players),
        hands=hands,
        settled=True,
        ante=result.ante,
        sabacc_pot=result.sabacc_pot,
        pot_trend=(*night.pot_trend, result.sabacc_pot)[-TREND_POINTS:],
        unclaimed=night.unclaimed + 1 if result.sabacc_pot else 0,
    )


def _after(player: Player, game: str, ending: Ending, held_back: int) -> Player:
    tally = added(player.tally, {game: ending.tally}) if player.left_with is None else player.tally
    return replace(player, credits=ending.credits + held_back, last=ending.summary, tally=tally)


def _trend(player: Player, hands: int) -> tuple[int, ...]:
    """The player's credits over the night, in a fixed number of points. When they run out, every other one goes."""
    stride = 1 << (hands // TREND_POINTS).bit_length()
    if hands % stride:
        return player.trend
    thinned = player.trend[::2] if hands == stride * TREND_POINTS // 2 and stride > 1 else player.trend
    return (*thinned, player.credits)[-TREND_POINTS:]


def buy_in(night: Night, player: Player, credits: int) -> Night:
    player = replace(player, credits=credits, bought=player.bought + credits, rebuys=(*player.rebuys, night.hands))
    note = note_about(lambda voice: f"{voice.does(1, 'buy')} back in for {credits}.", player)
    return noted(with_player(night, player), note)


def end(night: Night) -> Night:
    """Ends the night. The last seat with credits takes the Sabacc pot; if several have some, it stays put."""
    left = solvent(night)
    if len(left) == 1 and night.sabacc_pot:
        night = with_player(night, replace(left[0], credits=left[0].credits + night.sabacc_pot))
        pot = f"the Sabacc pot of {night.sabacc_pot:,}"
        note = note_about(
            lambda voice: f"{voice.does(1, 'have')} the table alone, and {voice.verb(1, 'take')} {pot}.", *left
        )
        night = replace(noted(night, note), sabacc_pot=0)
    return replace(night, ended=True)

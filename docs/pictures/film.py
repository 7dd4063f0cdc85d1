"""The README's animation: scenes from one hand and the brawl that it leads to, with a bot in the player's seat."""

import asyncio
from itertools import count

from camera import photograph

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import Bet, Moved, Raise
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.brawl.rules import events as brawl
from sabacc_tui.games.sabacc.rules import events as cards
from sabacc_tui.games.sabacc.rules.cards import rank
from sabacc_tui.table.chance import bot_luck
from sabacc_tui.table.frames import Fight, NewHand, Throw
from sabacc_tui.table.opening import NightPlan, new_table, table_from
from sabacc_tui.ui.play.screen import TableScreen
from sabacc_tui.ui.play.splash import Splash

ME = "p1"
FRAME = 0.08
THINKING = 0.7


def my_move(table):
    frame = table.frame(ME)
    if frame.night.between:
        return Fight() if frame.night.grudge else NewHand()
    return GAMES[frame.view.setup.game].bots()["regular"](frame.view, bot_luck(table.bout, "pictures", 1))


def _is_my_bet(event):
    return isinstance(event, Moved) and event.seat == 1 and isinstance(event.move, Bet | Raise)


def _is_my_sabacc(event):
    return isinstance(event, cards.Shown) and event.seat == 1 and rank(event.cards).sabacc


def _worth_filming(table):
    """The player bet, had a shift and showed a Sabacc, and somebody has a grudge about it."""
    log, grudge = table.frame(ME).view.log, table.night.grudge
    scenes = _is_my_bet, lambda event: isinstance(event, cards.Shifted), _is_my_sabacc
    return (
        all(any(map(scene, log)) for scene in scenes)
        and grudge.target == ME
        and all(player.credits for player in table.night.players)
    )


def find_a_hand():
    """A table just before such a hand. Nights are played until one has it, so no change to the bots spoils the film."""
    for seed in count():
        table, before = new_table(NightPlan("sabacc", "Kira", 5, "regular", HouseRules(), f"film {seed}")), None
        table.advance()
        while not table.night.grudge and table.night.player(ME).credits and table.night.hands < 30:
            player = table.waiting_for()[0]
            if table.night.settled:
                before = table.save()
            table.play(player, my_move(table) if player == ME else table.bot_task(player)(), table.question(player))
        if before and table.night.grudge and _worth_filming(table):
            return _with_a_temper(table_from(before)[0])


def _with_a_temper(table):
    """The rival throws the drink for certain. Waiting for one who chooses to would take minutes of searching."""
    usual = table.bot_task
    table.bot_task = lambda player: Throw if table.night.grudge and not table.night.grudge.thrown else usual(player)
    return table


class Film:
    def __init__(self, app, table):
        self.app, self.table, self.screen = app, table, app.screen
        self.model = self.screen.model
        self.images = []

    async def act(self):
        while True:
            await asyncio.sleep(FRAME)
            if self.model.question is not None and isinstance(self.app.screen, TableScreen):
                move = my_move(self.table)
                if not self.model.frame.night.between:
                    self.screen.board.take_advice(move)
                    self.screen.repaint()
                await asyncio.sleep(THINKING * (2 if isinstance(move, Fight) else 1))
                self.model.play(move)

    async def cut_to(self, moment):
        while not moment():
            await asyncio.sleep(0.01)

    async def roll(self, seconds=0.0, until=lambda: True):
        while seconds > 0 or not until():
            await asyncio.sleep(FRAME)
            self.images.append(photograph(self.app))
            seconds -= FRAME

    def showing(self, *kinds):
        return lambda: isinstance(self.model.frame.event, kinds)

    def moving(self, *kinds):
        return lambda: self.model.coming and isinstance(self.model.coming.event, kinds)

    def about_to(self, like):
        return lambda: self.model.question is not None and like(my_move(self.table))

    async def shoot(self):
        acting = asyncio.create_task(self.act())
        await self.cut_to(self.moving(Dealt))
        await self.roll(1.8)
        # A bet and a shift, in whichever order they come.
        scenes = {
            self.about_to(lambda move: isinstance(move, Bet | Raise)): 1.8,
            lambda: self.moving(cards.Rolled)() and self.model.coming.event.shift: 2.2,
        }
        while scenes:
            await self.cut_to(lambda: any(begins() for begins in scenes))
            await self.roll(scenes.pop(next(begins for begins in scenes if begins())))
        await self.cut_to(self.moving(cards.Shown))
        await self.roll(until=lambda: isinstance(self.app.screen, Splash))
        await self.roll(until=lambda: self.model.frame.night.brawling)
        await self._knockout()
        await self.roll(3)
        acting.cancel()
        return self.images

    async def _knockout(self):
        """Film the attacks, and keep the first that fells somebody, or else the ending."""
        start, attacking = len(self.images), self.moving(brawl.Attacked)
        while not self.showing(brawl.Felled)():
            del self.images[start:]
            await self.cut_to(lambda: attacking() or self.model.moment or self.model.frame.view.result)
            if not attacking():
                return
            await self.roll(until=self.showing(brawl.Attacked))
            await self.roll(until=lambda: not self.showing(brawl.Attacked)())

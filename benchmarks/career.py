"""The career's balance: how often bots win the ship, in whole runs, by how they play and shop."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from statistics import mean, median

from benchmarks.report import SEED, Figure
from benchmarks.runs import CONTENT, play_visit
from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.career import fence, progress, route
from sabacc_tui.career.run import HEATS, End, new_run
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import LEVELS

RUNS = 250
# What each shopper wants, the most wanted first.
SENSIBLE = "deep-pockets underdogs-coin magnet clean-hands widows-token hot-streak house-favour sleeve second-deal"
BUILDS = {
    "bold": "magnet second-deal showmans-ring sleeve red-scarf alibi long-fingers marked-deck",
    "quiet": "magnet second-deal silk-gloves sleeve incense long-fingers marked-deck cold-drink",
    "honest": "deep-pockets clean-hands underdogs-coin widows-token hot-streak house-favour pilgrims-beads",
}
MOST_REROLLS, ENOUGH_TO_LOOK = 3, 120


@dataclass(frozen=True)
class Player:
    level: str
    # Keys of wares, or "any" to buy at random.
    wants: str = SENSIBLE
    heat: int = 0
    shoves: bool = False
    trophies: int = 100

    def move(self, view, luck):
        if self.shoves and isinstance(view, BettingView) and view.betting:
            return view.wager(view.most_bet) if view.most_bet else view.moves()[0]
        return GAMES[view.setup.game].bots()[self.level](view, luck)


def spare(run):
    """What can be spent, with the next buy-in and any debt left."""
    return run.bankroll - run.debt - min(cantina.buy_in for cantina in route.offers(run, CONTENT))


def shop(run, wants):
    """Buys the most wanted thing that it can spare the credits for, selling a less wanted one for room."""
    wares, wanted = CONTENT.wares, wants.split()
    while wanted:
        worst = max(run.slots, key=wanted.index) if len(run.slots) == run.as_played_by.slots else None
        better = [key for key in wanted[: wanted.index(worst) if worst else None] if key not in run.slots]
        found = [key for key in better if key in run.stock]
        if affordable := [key for key in found if fence.price(run, CONTENT, wares[key]) <= spare(run)]:
            run = fence.buy(fence.sell(run, CONTENT, wares[worst]) if worst else run, CONTENT, wares[affordable[0]])
        elif better and run.rerolls < MOST_REROLLS and spare(run) >= fence.reroll_price(run) + ENOUGH_TO_LOOK:
            run = fence.reroll(run, CONTENT)
        else:
            break
    return run


def shop_at_random(run, luck):
    """Buys whatever it has room and spare credits for."""
    for ware in luck.sample(offers := fence.on_offer(run, CONTENT), len(offers)):
        if not fence.buying_refusal(run, CONTENT, ware) and fence.price(run, CONTENT, ware) <= spare(run):
            run = fence.buy(run, CONTENT, ware)
    return run


def choose(run):
    """The table at which most of its tricks and charms work, and then the weaker champion. It sells if it must."""
    while not (tables := [one for one in route.offers(run, CONTENT) if not progress.refusal(run, CONTENT, one)]):
        run = fence.sell(run, CONTENT, run.owned(CONTENT)[-1])

    def appeal(cantina):
        working = sum(ware.works_in(GAMES[cantina.games[0]]) for ware in run.owned(CONTENT))
        return working, -list(LEVELS).index(cantina.champion.level), cantina.purse

    return run, max(tables, key=appeal)


def play_run(player, seed):
    run = fence.restocked(replace(new_run(seed, player.heat), trophies=player.trophies), CONTENT)
    while not run.end:
        run = (
            shop_at_random(run, Random(f"{seed} {len(run.stops)}"))
            if player.wants == "any"
            else shop(run, player.wants)
        )
        run = play_visit(player.move, *choose(progress.borrow(run, CONTENT)))
    return run


def play_runs(player, count=RUNS, seed=SEED):
    with ProcessPoolExecutor() as pool:
        return list(pool.map(play_run, [player] * count, [f"{seed} {number}" for number in range(count)], chunksize=10))


def wins(player):
    """The share in %, and its details."""
    runs = play_runs(player)
    share = mean(run.end is End.WON for run in runs)
    margin = 196 * (share * (1 - share) / RUNS) ** 0.5
    hands = median(sum(stop.duel_hands for stop in run.stops) for run in runs)
    return (
        100 * share,
        f"± {margin:.1f}; medians of {median(len(run.stops) for run in runs)} visits, {hands} duel hands",
    )


def figure(name, player, least=None, most=None):
    share, detail = wins(player)
    return Figure(f"{name}: % of {RUNS} runs won", share, least, most, detail)


def measure():
    yield (master := figure("master", Player("master"), 45, 65))
    yield figure("master, with no trophies", Player("master", trophies=0), 45, 65)
    yield figure("master, at the top heat", Player("master", heat=len(HEATS)), most=15)
    yield figure("master, never buying", Player("master", ""), most=round(master.value / 2, 1))
    yield figure("master, buying at random", Player("master", "any"), most=round(master.value * 3 / 4, 1))
    builds = [figure(f"master, {name}", Player("master", wants)) for name, wants in BUILDS.items()]
    best = max(one.value for one in (master, *builds))
    yield from (replace(build, least=round(best / 2, 1)) for build in builds)
    yield (regular := figure("regular", Player("regular"), 15, 35))
    yield figure("regular, all in on every hand", Player("regular", shoves=True), most=round(regular.value, 1))

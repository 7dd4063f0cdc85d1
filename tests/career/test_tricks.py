"""The player's tricks bend luck and never rules, at a price that is exactly as stated."""

from dataclasses import replace
from random import Random

import pytest

from sabacc_tui.career import coach
from sabacc_tui.career.cheating import AskCoach, Risked, TakeOption, UseTrick
from sabacc_tui.career.glimpses import appraise
from sabacc_tui.career.terms import HINTS
from sabacc_tui.career.tricks import (
    CHAMPIONS_TRICKS,
    COOLING,
    FINE,
    LEAST_STIR,
    MAGNET,
    MARKED_DECK,
    MIRROR,
    PICKS,
    SECOND_DEAL,
    SLEEVE,
    SLEEVE_CARDS,
    TRICKS,
)
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.steps import Illegal, Play, Roll
from sabacc_tui.games.kessel.bots import odds as kessel_odds
from sabacc_tui.games.sabacc.bots import odds as sabacc_odds
from sabacc_tui.games.spike.bots import odds as spike_odds
from sabacc_tui.storage.records import read_record
from sabacc_tui.table.chance import resolve_chance
from sabacc_tui.table.frames import Throw
from tests.career.playing import (
    can_use,
    cantina_of,
    each_game,
    found,
    heard,
    offered,
    plain_move,
    play,
    play_out,
    reckless,
    step,
    table_at,
    until,
    with_charms,
    with_markers,
)


def where_it_works(trick):
    return pytest.mark.parametrize("game", [name for name in each_game.args[1] if trick.works_in(GAMES[name])])


def seat(table):
    return table.seat_of(PLAYER)


def next_card(table, steps):
    """The first card that the player got after so many steps."""
    mine = (step for step in table.bout.steps[steps:] if hasattr(step, "card") and step.seat == seat(table))
    return next((step.card for step in mine), None)


def arming(table):
    frame = table.frame(PLAYER)
    ready = can_use(SECOND_DEAL)(frame) and not frame.tricks[0].armed and not frame.suspicion
    return UseTrick(SECOND_DEAL.key) if ready else plain_move(table)


def finish_hand(table):
    return until(table, lambda frame: frame.night.settled)


def at_the_mirror(game="spike", *charms, **options):
    return found(cantina_of(game), MIRROR.key, *charms, wanted=can_use(MIRROR), **options)


def use(table, trick, suspicion=None):
    """Use it, and return the roll."""
    if suspicion is not None:
        table.cheating = replace(table.cheating, suspicion=suspicion)
    events = heard(table)
    play(table, UseTrick(trick.key))
    return events[0]


@each_game
@pytest.mark.parametrize("champions", CHAMPIONS_TRICKS)
def test_with_every_trick_each_record_is_an_ordinary_legal_one(game, champions, tmp_path):
    used, cantina = set(), cantina_of(game, trick=champions, cheats=100)
    wanted = {trick for trick in TRICKS.values() if trick.works_in(GAMES[game])}
    for seed in range(40):
        table = table_at(cantina, *TRICKS, duel=bool(seed % 2), seed=str(seed))
        events, choose = heard(table), reckless(Random(seed))
        while not table.night.ended:
            table.cheating = replace(table.cheating, suspicion=0)
            step(table, choose)
        used |= {event.trick for event in events if isinstance(event, Risked)}
        for save in table.unarchived.values():
            (file := tmp_path / "record.toml").write_text(save.record.text(), "utf-8")
            bout = read_record(file).replay()
            assert (bout.result is not None, tuple(map(str, bout.steps))) == (True, save.record.steps)
        if seed and used == wanted:
            break
    assert used == wanted and len(wanted) > 1


@each_game
@pytest.mark.parametrize("duel", [False, True])
def test_with_every_trick_declined_and_an_honest_champion_the_luck_is_the_seeds(game, duel):
    table = play_out(table_at(cantina_of(game), *TRICKS, duel=duel))
    for number, save in table.unarchived.items():
        bout = begin(save.record.setup)
        for move in (one for one in save.record.replay().steps if isinstance(one, Play)):
            resolve_chance(bout, f"{table.night.seed}:{number}")
            bout.apply(move)
        resolve_chance(bout, f"{table.night.seed}:{number}")
        assert tuple(map(str, bout.steps)) == save.record.steps
    assert table.unarchived and not table.cheating.rolls


@each_game
def test_a_second_deal_gives_the_card_or_die_that_is_picked(game):
    for place in range(PICKS):
        table = found(cantina_of(game), SECOND_DEAL.key, wanted=offered(SECOND_DEAL), choose=arming)
        options, steps = table.frame(PLAYER).offer.options, len(table.bout.steps)
        play(table, TakeOption(place))
        fell, option = table.bout.steps[steps], options[place]
        assert fell.card == option.card if option.card else fell == Roll(option.dice[0][0])
        assert (len(options), table.cheating.rolls, table.frame(PLAYER).tricks[0].armed) == (PICKS, 1, False)


def test_a_second_deal_that_is_called_off_costs_nothing():
    table = found(cantina_of("spike"), SECOND_DEAL.key, wanted=can_use(SECOND_DEAL))
    for armed in (True, False):
        play(table, UseTrick(SECOND_DEAL.key))
        assert table.frame(PLAYER).tricks[0].armed is armed
    assert not play_out(table).cheating.rolls


def test_a_charm_widens_the_fan_and_the_sleeve():
    slots, content = (SECOND_DEAL.key, SLEEVE.key, "0"), with_charms({"picks": 2})
    table = found(cantina_of("spike"), *slots, content=content, wanted=offered(SECOND_DEAL), choose=arming)
    frame = table.frame(PLAYER)
    assert (len(frame.offer.options), len(frame.tricks[1].cards)) == (PICKS + 2, SLEEVE_CARDS + 2)


@each_game
@pytest.mark.parametrize(("place", "suspicion", "flips"), [(0, 100, False), (1, 0, True), (1, 100, False)])
def test_a_magnet_turns_one_die_over_unless_it_is_left_or_seen(game, place, suspicion, flips):
    table = found(cantina_of(game), MAGNET.key, wanted=offered(MAGNET))
    (seen, flipped, *_), steps = table.frame(PLAYER).offer.options, len(table.bout.steps)
    table.cheating = replace(table.cheating, suspicion=suspicion)
    play(table, TakeOption(place))
    faces = [face for face, _ in seen.dice]
    if flips:
        faces[flipped.changed] = seen.dice[flipped.changed][1] + 1 - faces[flipped.changed]
    assert table.bout.steps[steps : steps + len(faces)] == [*map(Roll, faces)]
    assert table.cheating.rolls == place


def sleeve_offers(game, held):
    """A table whose sleeve is on offer, and an option whose card the deck holds, or one that it doesn't."""
    for seed in range(200):
        table = table_at(cantina_of(game), SLEEVE.key, seed=str(seed))
        while until(table, offered(SLEEVE)):
            for place, option in enumerate(table.frame(PLAYER).offer.options):
                if option.risky and (option.card in table.bout.chance().deck) == held:
                    return table, place, option.card
            step(table)
    raise AssertionError


@where_it_works(SLEEVE)
def test_a_sleeves_card_is_the_next_and_is_gone_for_the_visit(game):
    table, place, card = sleeve_offers(game, held=True)
    steps, hand = len(table.bout.steps), table.hand.id
    play(table, TakeOption(place))
    left = table.frame(PLAYER).tricks[0].cards
    assert (next_card(table, steps), len(left), card in left) == (card, SLEEVE_CARDS - 1, False)
    assert not until(table, offered(SLEEVE)) or table.hand.id != hand


@where_it_works(SLEEVE)
def test_a_sleeves_card_that_the_deck_lacks_is_caught_at_no_suspicion(game):
    table, place, card = sleeve_offers(game, held=False)
    steps, events = len(table.bout.steps), heard(table)
    play(table, TakeOption(place))
    assert (events[0].suspicion, events[0].caught, table.cheating.lost) == (0, True, (SLEEVE.key,))
    assert next_card(table, steps) not in (card, None)
    assert "already left the deck" in events[0].tell(table.bout.view(None).voice)


@where_it_works(MARKED_DECK)
def test_a_marked_card_is_kept_from_rivals_and_upcards_until_it_is_drawn(game):
    drawn = 0
    for seed in range(30):
        table = until(table_at(cantina_of(game), MARKED_DECK.key, seed=str(seed)), can_use(MARKED_DECK))
        use(table, MARKED_DECK)
        cards, steps, hand = table.frame(PLAYER).tricks[0].cards, len(table.bout.steps), table.hand.id
        while table.hand.id == hand and not (table.night.settled or next_card(table, steps)):
            assert all(any(card in deck for deck in table.bout.decks_to_draw_from()) for card in cards)
            step(table)
        # A shift takes a card from the hand, and not from the deck.
        if table.hand.id == hand and not table.night.settled and table.hand.marked != tuple(map(str, cards)):
            assert any(getattr(step, "card", None) in cards for step in table.bout.steps[steps:])
            drawn += next_card(table, steps) in cards
    assert drawn > 5


@pytest.mark.parametrize("game", ["spike", "sabacc"])
def test_a_rival_who_is_fated_to_get_the_marked_card_gets_another(game):
    for seed in range(40):
        one, other = (
            until(table_at(cantina_of(game), MARKED_DECK.key, seed=str(seed)), can_use(MARKED_DECK)) for _ in "ab"
        )
        steps = len(one.bout.steps)
        dealt = [step for step in finish_hand(one).bout.steps[steps:] if hasattr(step, "card")]
        if dealt and getattr(dealt[0], "seat", 0) != seat(one) and other.bout.deck.count(dealt[0].card) == 1:
            other.cheating = replace(other.cheating, hand=replace(other.hand, marked=(str(dealt[0].card),)))
            assert finish_hand(other).bout.steps[one.bout.steps.index(dealt[0])] != dealt[0]
            return
    raise AssertionError


@where_it_works(MARKED_DECK)
def test_what_is_foreseen_is_what_the_move_makes(game):
    def marking(table):
        frame = table.frame(PLAYER)
        return (
            UseTrick(MARKED_DECK.key) if can_use(MARKED_DECK)(frame) and not table.cheating.rolls else plain_move(table)
        )

    table = found(cantina_of(game), MARKED_DECK.key, wanted=lambda frame: frame.foreseen, choose=marking)
    frame = table.frame(PLAYER)
    move, appraisal = next(iter(frame.foreseen.items()))
    card, views = frame.view.foresight.next_cards[0], []
    if game == "kessel":
        chances = {kessel_odds.sabacc_odds(frame.view, move) for move in frame.foreseen}
        assert chances != {kessel_odds.sabacc_odds(table.bout.view(seat(table)), move) for move in frame.foreseen}
    elif game == "spike":
        assert next(one for one in spike_odds.move_odds(frame.view) if one.move == move).draws == {card.value: 1}
    else:
        [(values, _)] = next(one for one in sabacc_odds.draw_odds(frame.view) if one.move == move).outcomes
        assert card.value in values
    table.on_event = lambda event: (
        views.append(table.bout.view(seat(table))) if type(event).__name__ == "Dealt" else None
    )
    play(table, move)
    assert appraise(views[0]) == appraisal


@each_game
def test_a_mirror_shows_the_best_rival_until_anything_happens(game):
    table = at_the_mirror(game)
    rivals = [appraise(table.bout.view(other)) for other in table.bout.seats_in_play() if other != seat(table)]
    use(table, MIRROR)
    frame = table.frame(PLAYER)
    assert frame.mirrored in rivals and frame.mirrored.worth == max(rival.worth for rival in rivals)
    assert frame.view.foresight.rivals_cards == tuple(frame.mirrored.cards)
    assert "nothing new" in frame.refusal(UseTrick(MIRROR.key))
    assert not step(table).frame(PLAYER).mirrored


UNSEEN = {
    "sabacc": lambda view: sabacc_odds.unseen(view).total(),
    "spike": lambda view: spike_odds.count_cards(view).unseen.total(),
    "kessel": lambda view: sum(map(sum, kessel_odds.unseen(view))),
    "coruscant": lambda view: -len(view.out_of_the_deck),
}


@pytest.mark.parametrize("game", UNSEEN)
def test_the_odds_count_what_a_mirror_shows(game):
    table = at_the_mirror(game)
    before = UNSEEN[game](table.frame(PLAYER).view)
    use(table, MIRROR)
    frame = table.frame(PLAYER)
    assert before - UNSEEN[game](frame.view) == len(frame.mirrored.cards) > 0


def test_the_chance_on_the_frame_is_the_chance_of_the_roll():
    table, rolls = at_the_mirror(), []
    start = table.cheating
    for number in range(1500):
        table.cheating = replace(start, rolls=number, suspicion=number % 3 * 30)
        shown = table.frame(PLAYER).suspicion
        roll = use(table, MIRROR)
        assert (roll.suspicion, roll.caught) == (shown, roll.roll <= shown)
        assert table.frame(PLAYER).suspicion == shown + MIRROR.stir
        rolls.append(roll.roll)
    assert (start.suspicion, set(rolls)) == (0, set(range(1, 101)))
    assert sum(roll <= 30 for roll in rolls) / len(rolls) == pytest.approx(0.3, abs=0.04)


def test_only_a_hand_with_no_trick_cools_suspicion():
    table = at_the_mirror(rolls=0)
    use(table, MIRROR)
    table.cheating = replace(table.cheating, suspicion=50)
    assert finish_hand(table).cheating.suspicion == 50
    assert finish_hand(until(table, lambda frame: not frame.night.settled)).cheating.suspicion == 50 - COOLING


def test_each_round_of_kessel_cools_but_its_deal_of_tokens_does_not():
    table = table_at(cantina_of("kessel"), duel=True, suspicion=50)
    assert table.cheating.suspicion == 50
    assert until(table, lambda _: table.bout.deals == 2).cheating.suspicion == 50 - COOLING


def test_a_cheat_who_is_caught_loses_the_trick_pays_and_gets_one_drink():
    honest, table = finish_hand(at_the_mirror()), at_the_mirror()
    roll, fine = use(table, MIRROR, 100), FINE * table.night.ante
    frame = table.frame(PLAYER)
    assert (roll.caught, roll.fine, frame.mirrored, frame.tricks[0].usable) == (True, fine, None, False)
    with pytest.raises(Illegal, match="lost for this visit"):
        use(table, MIRROR)
    night = finish_hand(table).night
    assert night.player(PLAYER).credits == honest.night.player(PLAYER).credits - fine
    assert sum(one.credits for one in night.players) == sum(one.credits for one in honest.night.players)
    assert (night.grudge.why, night.grudge.target) == ("cheat", PLAYER)
    assert isinstance(table.bot_task(night.grudge.thrower)(), Throw)
    again = at_the_mirror(duel=True, caught=1)
    assert use(again, MIRROR, 100).caught and not finish_hand(again).night.grudge


def test_a_duel_of_one_game_promises_no_fine():
    roll = use(at_the_mirror("kessel", duel=True), MIRROR, 100)
    assert (roll.caught, roll.fine) == (True, 0)


def test_charms_that_excuse_quieten_and_guard():
    content = with_charms({"alibis": 1, "quiets": 3}, {"quiets": 3, "bodyguard": True})
    table = at_the_mirror("spike", "0", "1", content=content)
    assert (table.frame(PLAYER).alibis, table.terms.stir(SECOND_DEAL)) == (1, LEAST_STIR)
    roll = use(table, MIRROR, 100)
    frame = table.frame(PLAYER)
    assert (roll.caught, roll.excused, frame.alibis, frame.suspicion, bool(frame.mirrored)) == (
        False,
        True,
        0,
        100,
        True,
    )
    roll = use(until(step(table), can_use(MIRROR)), MIRROR, 100)
    assert (roll.caught, roll.fine, table.cheating.owes) == (True, 0, 0)


def test_moves_that_are_not_on_offer_are_refused_and_change_nothing():
    table = found(cantina_of("denon"), MAGNET.key, MARKED_DECK.key, wanted=offered(MAGNET))
    before = table.visit()
    for move in (TakeOption(9), TakeOption(-1), UseTrick(MARKED_DECK.key), UseTrick("wand")):
        with pytest.raises(Illegal):
            play(table, move)
    assert table.visit() == before
    ticket = table.question(PLAYER)
    assert [table.play(PLAYER, TakeOption(1), ticket) for _ in "ab"] == [True, False]
    assert "no use in" in until(table, lambda frame: not frame.offer).frame(PLAYER).refusal(UseTrick(MARKED_DECK.key))


@each_game
def test_the_coachs_advice_about_tricks_is_always_legal_and_gets_through_a_duel(game):
    def advised(table):
        frame = table.frame(PLAYER)
        if table.night.settled or table.night.brawling:
            return plain_move(table)
        advice = coach.about_tricks(frame) or coach.with_the_marked_card(frame, plain_move(table))
        return advice.best if advice else plain_move(table)

    assert play_out(table_at(cantina_of(game, cheats=50), *TRICKS, duel=True), advised).cheating.rolls


def test_hints_are_counted_once_a_position_and_run_out_after_the_first_leg():
    assert table_at(cantina_of("spike")).frame(PLAYER).hints_left is None
    table = table_at(cantina_of("spike"), run=with_markers(1))
    for left in reversed(range(HINTS)):
        until(table, lambda frame: frame.view.my_move and not frame.hinted)
        for _ in "ab":
            play(table, AskCoach())
            assert table.frame(PLAYER).hints_left == left
    with pytest.raises(Illegal, match="no more hints"):
        play(until(table, lambda frame: frame.view.my_move and not frame.hinted), AskCoach())

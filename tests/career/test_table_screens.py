import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from sabacc_tui.cardkit.moves import Fold
from sabacc_tui.career.cheating import Fined, UseTrick
from sabacc_tui.career.tricks import FINE, MAGNET, MARKED_DECK, MIRROR, SECOND_DEAL, SLANDER, SLEEVE, TRICKS
from sabacc_tui.career.visit import CHAMPION, PLAYER
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.career.barkeep import BARKEEP
from sabacc_tui.table.frames import EndNight, NewHand
from sabacc_tui.ui.career import page
from sabacc_tui.ui.career.bar import ACCUSE_KEY, TRICKS_KEY
from sabacc_tui.ui.career.entrance import Entrance
from sabacc_tui.ui.career.report import Report
from sabacc_tui.ui.career.table import VisitScreen
from sabacc_tui.ui.paint.terminal import Glyphs, Terminal
from tests.career.playing import (
    CONTENT,
    DIVE,
    DOCKS,
    FINAL,
    KESSEL,
    OUTPOST,
    can_use,
    found,
    heard,
    keep,
    keep_visit,
    offered,
    plain_move,
    step,
    table_at,
    table_for,
    until,
    with_markers,
)
from tests.ui.driving import playing

PHONE, SIZES = (45, 24), [(45, 24), (80, 24), (120, 40)]
ONE_OF_EACH_GAME = [DIVE, DOCKS, OUTPOST, KESSEL, CONTENT.cantina("liner")]


@pytest.fixture(autouse=True)
def deliberate(monkeypatch):
    monkeypatch.setattr(page, "TOO_SOON", 0)


@asynccontextmanager
async def seated_at(table, size=(80, 24), **options):
    """With no table, at whatever the career's file has."""
    if table:
        keep_visit(table)
    async with playing(size=size, **options) as player:
        player.app.show_career()
        await player.rest()
        if isinstance(player.screen, Entrance):
            await player.press("enter")
        if player.screen.model.asleep:
            await player.press("z")
        yield player


def words(player):
    return " ".join(player.text.replace("▌", "").split())


def arming(table):
    ready = can_use(SECOND_DEAL)(table.frame(PLAYER)) and not table.hand.armed
    return UseTrick(SECOND_DEAL.key) if ready else plain_move(table)


def asked_by(trick, cantina=DIVE, *charms, **options):
    return found(cantina, trick.key, *charms, wanted=offered(trick), choose=arming, **options)


def one_move_before(wanted, cantina, *slots, **options):
    """A table at the player's last move before `wanted(table)`, and that move."""
    for seed in range(100):
        table = table_at(cantina, *slots, seed=str(seed), **options)
        while not (wanted(table) or table.night.ended):
            if table.waiting_for()[0] == PLAYER:
                visit, move = table.visit(), plain_move(table)
            step(table)
        if wanted(table):
            return table_for(table.terms, visit), move
    raise AssertionError("It never came about.")


def pairs(tricks):
    games = [(cantina, GAMES[cantina.games[0]]) for cantina in ONE_OF_EACH_GAME]
    works = [(cantina, game, trick) for cantina, game in games for trick in tricks if trick.works_in(game)]
    return [pytest.param(cantina, trick, id=f"{game.name}-{trick.key}") for cantina, game, trick in works]


@pytest.mark.parametrize(("cantina", "trick"), pairs(trick for trick in TRICKS.values() if not trick.offered))
async def test_a_trick_is_used_by_taps_and_shows_what_it_has_done(cantina, trick):
    table = found(cantina, trick.key, wanted=can_use(trick))
    async with seated_at(table, PHONE) as player:
        await player.click("Suspicion")
        if trick is not SECOND_DEAL:
            assert "lose that trick for this visit" in " ".join(words(player).replace("│", " ").split())
            await player.click(f"{trick.name}: 0% caught")
        frame = player.screen.frame
        if trick is MIRROR:
            assert f"Mirror: best rival has {frame.mirrored.words}" in words(player)
        else:
            assert {SECOND_DEAL: "Second deal armed", MARKED_DECK: "Next card"}[trick] in player.text


@pytest.mark.parametrize(("cantina", "trick"), pairs([SECOND_DEAL, MAGNET, SLEEVE]))
async def test_a_tricks_question_is_answered_by_taps(cantina, trick):
    async with seated_at(asked_by(trick, cantina), PHONE) as player:
        before, fan = player.screen.frame, player.screen.fan
        await player.click("Take it")
        assert "Choose one first" in player.text
        await player.pilot.click(fan, offset=(fan.size.width * 3 // 4 + 4, 4))
        await player.rest()
        option = fan.offer.options[fan.chosen]
        assert fan.chosen == len(before.offer.options) - 1
        if option.risky:
            assert f"If caught: pay {before.fine}, no {trick.name} this visit" in player.text
        assert f"That makes {option.appraisal.words}." in words(player)
        await player.click(f"{option.label}: {before.suspicion}% caught" if option.risky else option.label)
        assert player.table.cheating.rolls == 1
        assert player.screen.frame.question != before.question


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("terminal", [Terminal(), Terminal("none", Glyphs.ASCII)])
async def test_the_widest_fan_shows_every_option_and_the_hand(size, terminal):
    async with seated_at(asked_by(SECOND_DEAL, DIVE, "long-fingers"), size, terminal=terminal) as player:
        options = player.screen.frame.offer.options
        assert len(options) == 6
        assert all(option.appraisal.words.split()[-1] in player.text for option in options)
        assert "You hold" in player.text


async def test_no_stray_key_answers_a_fan_and_quitting_changes_nothing():
    async with seated_at(asked_by(SECOND_DEAL)) as player:
        text, visit = player.text, player.table.visit()
        await player.press("enter", "enter", "space", "space", "d", "s", "n", TRICKS_KEY, "z")
        assert player.table.visit() == visit
    async with seated_at(None) as player:
        assert (player.text, player.table.cheating) == (text, visit.cheating)
        card = player.screen.frame.offer.options[2].card
        await player.press("3", "enter")
        assert any(getattr(event, "card", None) == card for event in player.view.log)


@pytest.mark.parametrize("size", SIZES)
async def test_a_marked_card_says_what_each_draw_makes(size):
    def marks(table):
        ready = can_use(MARKED_DECK)(table.frame(PLAYER)) and not table.hand.used
        return UseTrick(MARKED_DECK.key) if ready else plain_move(table)

    table = found(OUTPOST, MARKED_DECK.key, wanted=lambda frame: frame.foreseen, choose=marks)
    async with seated_at(table, size) as player:
        foreseen = player.screen.frame.foreseen
        draws = [key for key in player.screen.offered() if key.move in foreseen]
        assert len(draws) == 2
        assert all(f"{key.label} → {foreseen[key.move].words}" in words(player) for key in draws)


async def test_a_sleeve_follows_the_table_from_game_to_game():
    for hands, game in enumerate(FINAL.games[1:], 1):

        def due(frame, hands=hands):
            return frame.night.between and frame.night.hands == hands and not frame.refusal(NewHand())

        async with seated_at(found(FINAL, SLEEVE.key, wanted=due, duel=True)) as player:
            await player.press("n")
            assert player.view.setup.game == game
            assert ("Sleeve " in player.text) == SLEEVE.works_in(GAMES[game])


async def test_being_caught_is_said_even_without_animation():
    table = found(DIVE, MIRROR.key, wanted=can_use(MIRROR), suspicion=100)
    async with seated_at(table) as player:
        await player.press(TRICKS_KEY)
        await player.choose("Mirror: 100% caught")
        assert player.screen.speech[0] == "Caught!"
        fine = player.screen.frame.fine
        assert f"You pay {fine} after the hand, and lose your Mirror for this visit" in words(player)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rightly", [True, False])
async def test_a_gesture_stays_in_sight_and_leads_to_an_accusation(size, rightly):
    def fidgets(frame):
        return frame.gestures and frame.view.my_move

    tables = (until(table_at(DIVE, SLEEVE.key, duel=True, seed=str(seed)), fidgets) for seed in range(200))
    table = next(table for table in tables if table and table.hand.champion_cheated == rightly)
    async with seated_at(table, size) as player:
        frame = player.screen.frame
        credits = {one.id: one.credits for one in frame.night.players}
        for shown in (*frame.gestures, f"You {credits[PLAYER]}", f"{credits[CHAMPION]} Pell", "Sleeve", "Suspicion"):
            assert shown in words(player)
        assert not any(frame.gestures[0] in line.text for line in player.screen.model.lines)
        await player.press(ACCUSE_KEY, "enter")
        assert not player.table.cheating.accused
        await player.click(f"Pell {frame.gestures[0].split()[0]}" if size != SIZES[-1] else "accuse")
        assert f"If not, you pay {frame.view.setup.ante} and" in player.screen.words
        await player.choose("Accuse Pell")
        assert ("you owe" in player.screen.speech[1]) != rightly
        assert player.screen.speech[0] == ("Cheat!" if rightly else "You are wrong")
        assert player.screen.frame.suspicion == frame.suspicion + SLANDER * (not rightly)


async def test_the_coach_counts_its_hints_and_points_at_an_option():
    table = asked_by(SECOND_DEAL, run=with_markers(1))
    async with seated_at(table) as player:
        left, options = player.screen.frame.hints_left, player.screen.frame.offer.options
        assert f"hint ({left})" in player.text
        for _ in range(2):
            await player.press("h")
            await player.until(lambda: player.screen.speech)
        best = max(options, key=lambda option: option.appraisal.worth)
        assert player.screen.speech[0] == f"Coach ({left - 1} left): {best.label}."
        assert options[player.screen.fan.chosen] == best


async def test_a_challenge_leads_through_the_entrance_to_the_duel_by_taps():
    table = found(DIVE, MIRROR.key, wanted=lambda frame: not frame.refusal(EndNight()))
    async with seated_at(table, PHONE) as player:
        await player.click("Challenge Pell")
        await player.click("Challenge Pell")
        await player.until(lambda: isinstance(player.screen, Entrance))
        await player.rest()
        await player.click("Sit down")
        assert isinstance(player.screen, VisitScreen)
        assert player.screen.frame.in_duel
        assert "Challenge" not in player.text


@pytest.mark.parametrize("size", SIZES)
async def test_the_entrance_says_what_works_there(size):
    table = found(KESSEL, MAGNET.key, "fat-fan", "sharp-eye", wanted=lambda frame: frame.night.ended, suspicion=90)
    table.night = replace(table.night, players=tuple(replace(one, credits=300) for one in table.night.players))
    keep_visit(table)
    async with playing(size=size) as player:
        player.app.show_career()
        await player.rest()
        suspicion, tell = table.cheating.suspicion, table.terms.known_tell
        for shown in ("with 300", "You bring Magnet and Sharp Eye", "No use here: Fat Fan", f" {suspicion}%"):
            assert shown in words(player)
        assert all(word in player.text for word in (*tell.split(), *KESSEL.champion.greets.split(), "Sit down"))


async def moments_of(player, move):
    """Make a move, and list the moments that follow, each drawn early and late."""
    model, moments = player.screen.model, []
    prepare = model._prepare

    async def noting(frame):
        moments.extend((timing := await prepare(frame)).moments)
        return timing

    model._prepare = noting
    model.play(move)
    await asyncio.sleep(0)
    await player.rest()
    pictures = []
    for moment in moments:
        model.moment, model.progress = moment, 0.99
        await player.drain()
        pictures.append(words(player))
    model.moment = None
    await player.drain()
    return moments, pictures


async def test_charms_light_up_and_a_first_run_explains_them():
    run = with_markers(0, first=True)
    table, move = one_move_before(lambda table: table.cheating.house_paid, DIVE, "widows-token", run=run)
    async with seated_at(table) as player:
        _, pictures = await moments_of(player, move)
        assert any(f"✶ Widow's Token +{player.table.cheating.house_paid}" in picture for picture in pictures)
        assert player.screen.speech[0] == BARKEEP
        assert "The house pays you" in player.text


async def test_a_duel_has_an_ending_of_its_own():
    table, move = one_move_before(lambda table: table.night.ended, DIVE, duel=True)
    async with seated_at(table) as player:
        moments, _ = await moments_of(player, move)
        won = bool(player.night.player(PLAYER).credits)
        assert moments[-1].title == ("You win!" if won else "Beaten")
        assert not {"Winner!", "Knockout", "Broke"} & {moment.title for moment in moments}
        assert not any("finish" in line.text for line in player.screen.model.lines)
        await player.press("enter")
        assert isinstance(player.screen, Report)


@pytest.mark.parametrize("first", [True, False])
async def test_only_a_first_run_teaches_a_trick(first):
    table = found(DOCKS, SECOND_DEAL.key, wanted=can_use(SECOND_DEAL), run=with_markers(1, first=first))
    async with seated_at(table, PHONE) as player:
        assert ("tap the meter" in words(player)) == first
        assert "Suspicion" in player.text


@pytest.mark.parametrize(("debt", "sign"), [("owes", -1), ("owed", 1)])
def test_a_fine_is_told_and_counted_either_way(debt, sign):
    table = table_at(DIVE, duel=True, **{debt: FINE})
    events = heard(table)
    until(table, lambda frame: frame.night.settled)
    [fined] = [event for event in events if isinstance(event, Fined)]
    assert fined.credits == table.cheating.fines_received - table.cheating.fines_paid == sign * FINE * 6
    assert f"a fine of {FINE * 6}." in table.night.notes[-1].words


async def test_a_fine_that_ends_a_duel_is_said_at_the_table_and_in_the_report():
    table = found(DIVE, wanted=lambda frame: not frame.refusal(Fold()), duel=True, owes=100, caught=1)
    async with seated_at(table, PHONE) as player:
        moments, _ = await moments_of(player, Fold())
        paid = player.table.cheating.fines_paid
        assert [moment.title for moment in moments][-2:] == ["Fined", "Beaten"]
        assert f"The fine takes your last {paid}. Pell wins the duel." in words(player)
        await player.press("enter")
        assert f"You were caught once. Fines took {paid} from your stack." in words(player)


async def test_one_key_arms_a_lone_second_deal_and_calls_it_off():
    async with seated_at(found(DIVE, SECOND_DEAL.key, MAGNET.key, wanted=can_use(SECOND_DEAL)), PHONE) as player:
        await player.press(TRICKS_KEY)
        assert player.table.hand.armed
        assert f"pay {player.screen.frame.fine}, lose it" in player.text
        await player.press(TRICKS_KEY)
        assert not player.table.hand.armed


async def test_a_speech_gives_way_to_what_a_token_does():
    table = found(KESSEL, wanted=lambda frame: frame.view.my_move and frame.view.me.tokens and frame.view.round)
    async with seated_at(table, PHONE) as player:
        player.screen.speak(BARKEEP, "A tip.")
        await player.press("t")
        board = player.screen.board
        assert board.plays[board.choice].detail.split()[-1] in player.text
        assert BARKEEP not in player.text


async def test_a_tap_on_the_table_plays_on_after_a_resume():
    table = table_at(DIVE)
    while table.waiting_for() == [PLAYER]:
        step(table)
    keep_visit(table)
    async with playing(size=PHONE) as player:
        player.app.show_career()
        await player.rest()
        await player.click("Press any key")
        assert not player.screen.model.asleep


async def test_a_name_that_is_taken_is_explained():
    keep(with_markers(0, first=True))
    async with playing(size=PHONE, name="Pell") as player:
        player.app.show_career()
        await player.rest()
        await player.press("enter")
        assert "so you play as Pell 2." in words(player)


async def test_a_challenge_and_the_entrance_say_what_the_open_table_has_done_to_the_stack():
    def ahead(frame):
        return not frame.refusal(EndNight()) and frame.night.player(PLAYER).credits >= DIVE.buy_in * 1.2

    async with seated_at(found(DIVE, wanted=ahead), PHONE) as player:
        shown = player.text
        await player.press("q", "enter")
        await player.until(lambda: isinstance(player.screen, Entrance))
        await player.rest()
        antes = player.screen.visit.me.credits // 6
        assert f"{antes} antes v 20" in shown
        assert f"stakes you {antes - 20} antes more" in player.text


async def test_looking_back_at_a_duel_says_that_stacks_are_only_what_was_dealt_in():
    async with seated_at(table_at(DIVE, duel=True), PHONE) as player:
        await player.finish_hand()
        player.screen.table_menu.look_back()
        await player.rest()
        assert "Stacks: only what was dealt in" in words(player)


async def test_a_phones_header_repeats_nothing_and_a_fan_keeps_off_the_edges():
    async with seated_at(asked_by(SECOND_DEAL, OUTPOST), PHONE) as player:
        header, *rows = player.text.splitlines()
        assert header.count("Cards") == 1
        assert all(row[0] == row[-1] == " " for row in rows[: player.screen.fan.size.height])


async def test_suspicion_is_shown_to_a_player_with_no_trick():
    async with seated_at(table_at(DIVE, duel=True, suspicion=SLANDER), PHONE) as player:
        assert "Suspicion" in player.text

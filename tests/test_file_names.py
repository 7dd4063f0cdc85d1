"""Python names that are really file formats: renaming one would strand files, or change what a seed deals."""

import hashlib
from dataclasses import fields

from sabacc_tui.cardkit.corellian_deck import DECK as SPIKE_DECK
from sabacc_tui.cardkit.dealing import Deal
from sabacc_tui.cardkit.moves import Check, Fold, See, Stand
from sabacc_tui.engine.bout import Seat, Status
from sabacc_tui.games.brawl.rules import steps as brawl
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules import steps as cards
from sabacc_tui.games.sabacc.rules.cards import DECK, card
from sabacc_tui.model.night import Grudge, Night, Note, Player, TableOptions
from sabacc_tui.model.rating import Rating
from sabacc_tui.model.rivals import Counts
from sabacc_tui.storage.settings import Settings
from sabacc_tui.storage.statistics import CountedNight, Statistics


def test_classes_are_the_words_in_records():
    plain = [Check, See, Fold, cards.Draw, Stand, cards.Call]
    assert [str(move()) for move in plain] == ["check", "see", "fold", "draw", "stand", "call"]
    assert [str(luck(1, card("queen"))) for luck in (Deal, cards.Shift)] == ["deal 1 queen", "shift 1 queen"]
    assert [str(move()) for move in (brawl.Scatter, brawl.First, brawl.Second)] == ["scatter", "first", "second"]
    assert [str(move(0)) for move in (brawl.Place, brawl.Pick)] == ["place a1", "pick a1"]


def test_the_card_lesson_names_an_event():
    assert events.Shifted.__name__ == "Shifted"


def test_statuses_are_json_values_and_tallies():
    assert " ".join(Status) == "in folded bombed caught broke won lost"


def test_the_decks_order_decides_what_a_seed_deals():
    assert hashlib.sha256(" ".join(map(str, DECK)).encode()).hexdigest()[:16] == "b71b0d80de7aadd3"


def test_spikes_deck_decides_what_a_seed_deals_too():
    assert hashlib.sha256(" ".join(map(str, SPIKE_DECK)).encode()).hexdigest()[:16] == "1a3e63b96744eebd"


def test_fields_are_keys_in_files():
    released = {
        Seat: "name credits",
        Player: "id name credits bought bot rebuys trend last tally away leaving place left_with",
        TableOptions: "opener bots code clock coach",
        Note: "words to",
        Grudge: "thrower target why thrown",
        Night: "name seed game players dealer ante sabacc_pot sitting bouts hands settled ended pot_trend unclaimed "
        "notes room left grudge last_trouble brawling id length knockout entrants yet_to_move newcomers said",
        Settings: "theme speed colours ascii odds name seats bots",
        Statistics: "nights net tally trend latest rivals",
        CountedNight: "id mark title game day shared bouts net",
        Rating: "mu sigma played won days met on_last_day with_newcomers",
    }
    for kind, keys in released.items():
        assert {field.name for field in fields(kind)} >= set(keys.split())


def test_a_rivals_counts_are_kept_in_this_order():
    order = "won lost hands pots bombed caught betting folded bet bluffed brawls brawls_won brawls_lost"
    assert " ".join(Counts._fields).startswith(order)

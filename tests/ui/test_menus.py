from dataclasses import replace

from sabacc_tui.model.house_rules import flattened
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import read_settings, write_settings
from tests.helpers import saved_night
from tests.ui.driving import playing


async def test_a_new_game_takes_a_name_and_can_be_left_and_continued():
    async with playing() as player:
        await player.choose("New game")
        await player.press(*"Ana", "down", "down", "left", "enter")
        assert (player.night.me.name, len(player.night.players)) == ("Ana", 4)
        before = player.table.save()
        await player.press("escape")
        await player.choose("Save and leave the table")
        await player.choose("Continue")
        assert player.table.save() == before


async def test_a_saved_game_can_be_renamed_and_is_deleted_only_after_asking(saves):
    saved_night(saves).slot.release()
    async with playing() as player:
        await player.choose("Saved games")
        await player.press("r", *"[/x", "enter")
        assert "[/x" in player.text
        await player.press("d", "enter")
        assert [entry.name for entry in saves.entries()] == ["[/x"]
        await player.press("d")
        await player.choose("Delete it")
        assert "No saved games yet" in player.text
        assert not saves.entries()


async def test_the_editor_saves_house_rules_and_refuses_unfit_ones():
    async with playing() as player:
        await player.choose("House rules")
        await player.press("down", "down", "9", "9", "enter")
        assert "Hand size" in player.screen.form.fault
        assert not Profile.local().rules_file.exists()
        await player.press("left", "enter")
        assert "House rules saved" in player.text
        assert flattened(Profile.local().rules())["hand_size"] == 3


async def test_leaving_the_editor_asks_before_changes_are_thrown_away():
    async with playing() as player:
        await player.choose("House rules")
        await player.press("down", "down", "right", "escape")
        await player.choose("Throw them away")
        assert "New game" in player.text
        assert not Profile.local().rules_file.exists()


async def test_a_preset_leaves_another_games_rules_alone():
    async with playing() as player:
        await player.choose("House rules")
        await player.press("right", "right", "right", "right")
        assert "Brawl crowd" in player.text and "Hand size" not in player.text and "Preset" not in player.text
        await player.press("down", "4", "0", "up", "left", "left", "left", "left", "down", "right", "enter")
        rules = flattened(Profile.local().rules())
        assert (rules["crowd"], rules["bet_limit"]) == (40, 15)
        await player.choose("New game")
        await player.press("down", "down", "down", "down", "left")
        rules = flattened(player.screen.form.rules)
        assert (rules["crowd"], rules["bet_limit"]) == (40, 0)


async def test_a_preset_clicked_in_the_same_instant_as_a_game_with_none_is_dropped():
    async with playing() as player:
        await player.choose("House rules")
        editor = player.screen
        before = editor.form.rules
        for row in ("game", "preset"):
            editor.rows[row].action_step(-1)
        await player.rest()
        assert editor.values["game"] != "sabacc" and editor.form.rules == before


async def test_keys_that_arrive_together_fill_in_a_form_as_if_pressed_slowly():
    keys = ["down", "right", "right", "right", "down", "left", "left", "up", "left", "down", "right"]
    async with playing() as player:
        await player.choose("New game")
        await player.press(*keys)
        slowly = player.screen.values, player.screen.focused_row
        await player.press("escape")
        await player.choose("New game")
        for key in keys:
            player.send(key)
        await player.rest()
        assert (player.screen.values, player.screen.focused_row) == slowly


async def test_new_game_describes_each_game_in_its_own_terms():
    async with playing() as player:
        await player.choose("New game")
        await player.press("down", "right", "down")
        assert "Bots take the seats" in player.text and "classic" not in player.text.lower()
        await player.press("up", "right", "right", "right", "right")
        assert "A crowd of 20" in player.text and "Seats" not in player.text and "Classic" not in player.text
        await player.press("down", "left")
        assert "crowd of" not in player.text
        assert all(words in player.text for words in ("Short brawl", "Knock out the other leader", "after 3 rounds"))


async def test_a_setting_changed_in_one_window_outlasts_a_change_in_another():
    async with playing() as player:
        file = player.app.profile.settings_file
        write_settings(file, replace(read_settings(file), theme="hyperspace"))
        player.app.change_settings(odds=False)
    assert (read_settings(file).theme, read_settings(file).odds) == ("hyperspace", False)

"""One player's files. The app touches the disk through this alone."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.days import now_in
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.accounts import Account
from sabacc_tui.storage.files import slug, write_safely
from sabacc_tui.storage.folders import config_folder, data_folder
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.puzzles import Progress
from sabacc_tui.storage.saves import Saves
from sabacc_tui.storage.settings import Settings, read_settings
from sabacc_tui.storage.statistics import ScoreChange, Statistics

NAMELESS = "Stranger"
MOST_REMOTE_SAVES = 30


@dataclass(frozen=True, slots=True)
class Profile:
    config: Path
    data: Path
    # A player at another machine, who has no business with this one's files.
    remote: bool = False

    @classmethod
    def local(cls) -> "Profile":
        return cls(config_folder(), data_folder())

    @property
    def saves(self) -> Saves:
        return Saves(self.data / "saves", MOST_REMOTE_SAVES if self.remote else None)

    @property
    def statistics(self) -> Account[Statistics]:
        return Account(self.data / "statistics.toml", Statistics)

    @property
    def puzzles(self) -> Account[Progress]:
        return Account(self.data / "puzzles.toml", Progress)

    @property
    def career_file(self) -> Path:
        return self.data / "career.toml"

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.toml"

    @property
    def rules_file(self) -> Path:
        return self.config / "house-rules.toml"

    @property
    def themes_folder(self) -> Path:
        return self.config / "themes"

    def export(self, title: str, suffix: str, text: str) -> Path:
        """Write a new file in the exports folder, named after `title`."""
        stem = slug(title) or "export"
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        files = (self.data / "exports" / f"{name}.{suffix}" for name in stems)
        write_safely(file := next(file for file in files if not file.exists()), text)
        return file

    def count(self, gains: Iterable[ScoreChange]) -> None:
        """Add to their statistics, dated by their own calendar."""
        today = now_in(self._settings().time_zone).date().isoformat()
        self.statistics.change(lambda statistics: statistics.after_all(gains, today))

    def _settings(self) -> Settings:
        with suppress(BadFile):
            return read_settings(self.settings_file)
        return Settings()

    def player_name(self) -> str:
        return self._settings().name or NAMELESS

    def rules(self) -> HouseRules:
        return read_rules(self.rules_file) if self.rules_file.exists() else HouseRules()

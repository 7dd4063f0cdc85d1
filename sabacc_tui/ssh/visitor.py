"""Who is at the other end of a connection, once that has been proved."""

from dataclasses import dataclass

from sabacc_tui.storage.profile import Profile


@dataclass(frozen=True, slots=True)
class Visitor:
    # Other players may see it, so it gives away neither a key nor a guest's code.
    id: str
    # The login name, until their settings hold one.
    name: str
    profile: Profile
    # A guest's way back in. A visitor with a key has none.
    code: str = ""

    @property
    def has_played(self) -> bool:
        return has_played(self.profile)


def has_played(profile: Profile) -> bool:
    return profile.statistics.file.exists() or profile.saves.folder.exists()

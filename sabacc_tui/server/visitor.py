"""Who is at the other end of a connection, once that has been proved."""

from dataclasses import dataclass

from sabacc_tui.storage.profile import Profile


@dataclass(frozen=True, slots=True)
class Visitor:
    # Other players may see it, so it gives away neither a key nor a guest's code.
    id: str
    # The one in the books, or for a newcomer their login.
    name: str
    profile: Profile
    address: str = ""
    # The hash of the SSH key or the browser's token that this connection proved, whoever's it is.
    key: str = ""
    # Whether they came in by a code that works once, to add this device.
    new_device: bool = False
    # Whether their login was nearly a code, and whether they have just typed one in place of being a newcomer.
    mistyped_code: bool = False
    typed_code: bool = False
    # A table's code as they gave it, in a link or a login.
    invitation: str = ""

    @property
    def has_played(self) -> bool:
        return self.profile.statistics.file.exists() or self.profile.saves.folder.exists()

"""A form as plain data: rows to fill in, on a screen or in lines."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol

from sabacc_tui.schema import IntField
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import Settings

# Each row's label, and then its options, its range of numbers, or the length of its text.
Choices = dict[str, tuple[str, Mapping[Any, str] | IntField | int]]


class Owner(Protocol):
    """Whoever fills in a form."""

    profile: Profile
    settings: Settings

    def change_settings(self, **changes: Any) -> None: ...


class Form(ABC):
    # What finishes it.
    GO: str
    values: dict[str, Any]

    @abstractmethod
    def choices(self) -> Choices: ...

    def shows(self, key: str) -> bool:
        """Whether a row applies, given the others."""
        return True

    def changed(self, key: str) -> None:  # noqa: B027
        """Brings the other values into line with one that has changed."""

    @abstractmethod
    def notes(self) -> dict[str, str]: ...

    @property
    @abstractmethod
    def refusal(self) -> str | None:
        """Why it can't be finished as it stands."""

    def value(self, key: str) -> Any:
        return self.values[key]

"""A frame round other widgets."""

from textual.cache import LRUCache
from textual.geometry import Region

from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.compositor import Encoding

# For all the apps in a process: drawing the lobby's two frames was a tenth of a visitor's arrival.
_CODES: LRUCache[object, list[str]] = LRUCache(512)


class Box(Encoding):
    DEFAULT_CSS = "Box { width: 1fr; height: 1fr; }"
    DEFAULT_CLASSES = "box"

    def render_codes(self, crop: Region) -> list[str]:
        look = app_of(self).palette, self.outer_size, crop, self.border_title, self.border_subtitle
        if look not in _CODES:
            _CODES[look] = super().render_codes(crop)
        return _CODES[look]

"""Chat as lines of the table's log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby

from sabacc_tui.model.days import zone_called
from sabacc_tui.table.chat import ChatLine
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.play.model import LogLine, heading


def chat_line(speaker: str, words: str) -> LogLine:
    return LogLine(f"{speaker}: {words}", ink="shift", aside=True) if speaker else LogLine(words, aside=True)


def with_its_time(line: ChatLine, zone: str | None) -> str:
    """A remark, with the time that it was made if there is a zone to tell it in."""
    if zone is None or not line.said:
        return f"{line.speaker}: {line.words}"
    when = datetime.fromtimestamp(line.said, zone_called(zone))
    return f"{when:%a} {when.day} {when:%b %H:%M}, {line.speaker}: {line.words}"


def with_earlier_chat(
    log: Iterable[LogLine], frame: Frame, chat: Sequence[ChatLine], zone: str | None
) -> list[LogLine]:
    """The log of the bout on the table, with each remark where it was made. Earlier bouts' go above it."""
    lines, after_event = [], defaultdict(list)
    for bout, said in groupby(chat, key=lambda line: line.bout):
        remarks = list(said)
        if bout == frame.night.bouts:
            for remark in remarks:
                after_event[remark.events].append(_logged(remark, zone))
            continue
        # What was said before the first deal has no heading.
        lines += [heading(remarks[0].title)._replace(aside=True)] if bout else []
        lines += [_logged(remark, zone) for remark in remarks]
    places = {id(event): place for place, event in enumerate(frame.view.log)}
    for line in log:
        for place in sorted(after_event):
            if line.event and place <= places[id(line.event)]:
                lines += after_event.pop(place)
        lines.append(line)
    return lines + [line for place in sorted(after_event) for line in after_event[place]]


def _logged(line: ChatLine, zone: str | None) -> LogLine:
    return LogLine(with_its_time(line, zone), ink="shift", aside=True)

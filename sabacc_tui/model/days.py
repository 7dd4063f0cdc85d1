"""What day it is where a player lives."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# One for each clock that many people keep, from west to east. Any other that the system knows can be named.
USUAL_ZONES = (
    *("Pacific/Pago_Pago", "Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Phoenix"),
    *("America/Denver", "America/Mexico_City", "America/Chicago", "America/Bogota", "America/New_York"),
    *("America/Caracas", "America/Halifax", "America/Santiago", "America/St_Johns", "America/Sao_Paulo"),
    *("Atlantic/Azores", "UTC", "Europe/London", "Africa/Lagos", "Europe/Paris", "Africa/Harare", "Europe/Athens"),
    *("Europe/Moscow", "Asia/Tehran", "Asia/Dubai", "Asia/Kabul", "Asia/Karachi", "Asia/Kolkata", "Asia/Kathmandu"),
    *("Asia/Dhaka", "Asia/Yangon", "Asia/Bangkok", "Asia/Singapore", "Asia/Tokyo", "Australia/Darwin"),
    *("Australia/Adelaide", "Australia/Brisbane", "Australia/Sydney", "Pacific/Noumea", "Pacific/Fiji"),
    *("Pacific/Auckland", "Pacific/Apia"),
)


def zone_called(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def now_in(zone: str) -> datetime:
    """The time in that zone. With no zone, or one that this machine doesn't know, it is the machine's own time."""
    return datetime.now(UTC).astimezone(zone_called(zone))


def until_midnight(now: datetime, zone: str) -> timedelta:
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), zone_called(zone))
    # In UTC, because a day on which the clocks change is not 24 hours long.
    return midnight.astimezone(UTC) - now.astimezone(UTC)

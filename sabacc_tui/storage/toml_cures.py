"""Advice for a line that isn't TOML. It is given only if following it would mend the line."""

import re
from collections.abc import Callable

# Longer lines were not typed, and the patterns would be slow on them.
_LONGEST_LINE = 500
_END = r"(?=\s*(?:#.*)?$)"
_IN_QUOTES = 'Put words in "quotes".'
_APOSTROPHE = 'Text with an apostrophe needs double quotes, "like this".'
_ITEM = r"""(?:\d+|"[^"]*"|'[^']*')"""

# A slip, what mends it, and the advice. The first that works is given.
_CURES = (
    (r"\xa0", " ", "It has a no-break space; type a plain one."),
    (r"[“”„]|(?<!\w)[‘’]|[‘’](?!\w)", '"', 'Use straight quotes, "like this".'),
    (r"^\s*```\w*\s*$", "", "Delete this line, and any other like it."),
    (r"(?:^|\s)(?://|;).*", "", "Start a comment with #."),
    (r"^([\w -]+):.*", r"\1 = 0", "Write = in place of the colon."),
    (r"^([\w -]+)=\s*$", r"\1 = 0", "Give it a value, or delete the line."),
    (rf"[,;]{_END}", "", "Delete the mark at the end."),
    (rf"=\s*\d{{1,3}}(?:[,.' \xa0\u202f]\d{{3}})+{_END}", "= 0", "Write a number in digits alone, such as 3000."),
    (rf"=\s*0\d+{_END}", "= 0", "Leave out the 0 at the start."),
    (rf"=\s*\d+,\d+{_END}", "= 0", "Put a list in [brackets], or write a fraction with a point."),
    (rf"=\s*{_ITEM}(?:\s*,\s*{_ITEM})+{_END}", "= 0", "Put a list in [brackets]."),
    (rf"=\s*[\w-]+(?:\s*,\s*[\w-]+)+{_END}", "= 0", 'Write a list as ["this", "that"], or put one text in "quotes".'),
    (r"'((?:[^']|(?<=\w)'(?=\w))*)'", r'"\1"', _APOSTROPHE),
    (rf"=\s*'([^',=]*'[^',=]*)'{_END}", r'= "\1"', _APOSTROPHE),
    (r"\\", r"\\\\", "Write each backslash twice."),
    (rf'=\s*"[^"=]*"\w[^"=]*"[^"=]*"{_END}', "= 0", 'Write \\" for a quote inside quotes.'),
    (r"""=\s*(?:"[^"]*|'[^']*)$""", "= 0", "End the text with the quote that it starts with, on the same line."),
    (rf"(?i)=\s*(?:yes|no|on|off){_END}", "= 0", "Write true or false."),
    (r"=\s*#[0-9a-fA-F]{3,6}\s*$", "= 0", 'Put a colour in "quotes".'),
    (rf"=\s*(?:[$€£]\d+|\d+ ?%|\d+ [^\W\d]+){_END}", "= 0", "Write a number alone."),
    (rf'=\s*[^\W\d][^"=#\[\]{{}}]*{_END}', "= 0", _IN_QUOTES),
    (r"(?<=[\[,=])\s*([^\W\d][\w' -]*)(?=[,\]}])", r'"\1"', _IN_QUOTES),
    (r"^\s*\[(?:\[[\w .-]+\]?|[\w .-]+)\s*$", "[mended]", "End a heading with as many brackets as it starts with."),
)


def cure(error: str, line: str, mends: Callable[[str], bool]) -> str:
    """Advice for a line's syntax error, or nothing. `mends` says whether another line in its place would parse."""
    if error.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "It is given twice; keep one."
    if len(line) <= _LONGEST_LINE:
        for slip, mended, advice in _CURES:
            if (other := re.sub(slip, mended, line)) != line and mends(other):
                return advice
    if error.startswith("Unclosed array"):
        return "A list here or just above lacks a comma between two items, or its closing ]."
    if error.startswith(("Unterminated string", "Expected \"'''")):
        return "Some text here or above lacks its closing quotes."
    return ""

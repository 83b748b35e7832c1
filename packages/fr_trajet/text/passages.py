"""Tell the writer's own words from the signature or the quoted reply that follows them."""

import re

_AFTERWORD = re.compile(
    r"^[ \t]*(?:--[ \t\r]*$|>|-{3,} ?(?:message d.origine|message transf|original message|forwarded)"
    r"|le .{5,200} a écrit\s?:|on .{5,200} wrote:)",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED_LINES = re.compile(r"(?:[ \t]*>.*\n?|[ \t\r]*\n)*")


def own_words(text: str) -> tuple[int, int]:
    """The offsets of what the writer wrote: above the signature or the quote, or below a quote that opens the text."""
    if "\n" not in text:
        return 0, len(text)
    start = 0
    while mark := _AFTERWORD.search(text, start):
        if text[start : mark.start()].strip():
            return start, mark.start()
        line_end = text.find("\n", mark.end())
        quoted = _QUOTED_LINES.match(text, line_end) if line_end >= 0 else None
        if quoted is None or quoted.end() == len(text):
            break
        start = quoted.end()
    return start, len(text)

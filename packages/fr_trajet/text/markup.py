"""Read HTML and Markdown as the words that they show, with every offset kept."""

import re
from html import unescape

_LINES = "blockquote br dd div dl dt h[1-6] hr li ol p table tr ul"
_INLINE = """a abbr b big body center code del em font head html i img ins label link mark meta o:p pre s section small
    span strong sub sup tbody td tfoot th thead time title tt u wbr"""
# Only real elements, whose attributes have values: "<Paris>", "<jean@x.fr>" and "a <b" are no tags.
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))*+\s*+"""
_HTML = re.compile(
    rf"<(?P<code>style|script){_ATTRIBUTES}>[^<]*+</(?P=code)>|<!(?:--|doctype)[^<>]*+>"
    rf"|</?(?:(?P<line>{'|'.join(_LINES.split())})|{'|'.join(_INLINE.split())}){_ATTRIBUTES}/?>"
    r"|(?P<entity>&(?:[a-z]{2,8}|#\d{1,6}|#x[\da-f]{1,5});)",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![^\W_])(\*{1,3}+|_{1,3}+|`)(?=\S)([^\n]{1,200}?)(?<=\S)\1(?![^\W_])")
_MARK = re.compile("[<&*_`]")
# Counts as an accent, so it holds a word together and folding drops it.
JOINER = "\u034f"


def without_markup(text: str) -> str:
    """The text with spaces for its tags and emphasis marks, and a line break for a tag that makes one."""
    if not _MARK.search(text):
        return text
    shown = _HTML.sub(_shown, text)
    for _ in range(2):  # Italics within bold
        shown = _EMPHASIS.sub(lambda match: match[2].center(len(match[0])), shown)
    return shown


def _shown(match: re.Match[str]) -> str:
    shown = unescape(match[0]) if match["entity"] else "\n" if match["line"] else ""
    if shown.isalpha():  # "Orl&eacute;ans"
        return shown.ljust(len(match[0]), JOINER)
    return shown.replace("\xa0", " ").ljust(len(match[0]))

"""Turn HTML into the text that a mail program would send beside it."""

import re
from html.parser import HTMLParser

_BLOCKS = {"blockquote", "dd", "div", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "table", "tr"}
# What is struck through has been taken back.
_UNSEEN = {"script", "style", "title", "xml", "del", "s", "strike"}
_HIDING_STYLE = re.compile(r"display: ?none|line-through", re.IGNORECASE)
_SIGNATURE = re.compile(r"\b(gmail_|moz-)?signature\b", re.IGNORECASE)
# Gmail indents with a quotation that has no bar.
_INDENT = re.compile(r"border: ?none", re.IGNORECASE)


def html_to_text(html: str) -> str:
    """One line a block. Quoted lines start with ">", and a marked signature comes under "--"."""
    parser = _TextParser()
    # Never closed: `close` takes quadratic time over tags that do not end. And "<![" may raise.
    parser.feed(html.replace("<![", "<!") + "<br>")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parser.lines)).strip()


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._blockquotes: list[bool] = []
        """For each that is open, whether its text is quoted."""
        self._unseen: list[str] = []
        self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen:
            self._unseen += [tag] * (tag == self._unseen[0])
            return
        values = dict(attrs)
        style = values.get("style") or ""
        if tag in _UNSEEN or (tag in ("div", "span", "table") and _HIDING_STYLE.search(style)):
            self._unseen.append(tag)
        elif tag == "br" or tag in _BLOCKS:
            self._end_line(even_empty=tag == "br")
            self._is_preformatted |= tag == "pre"
            if tag == "blockquote":
                self._blockquotes.append(self._is_quoted or not _INDENT.search(style))
            elif tag == "li":
                self._words.append("- ")
            elif _SIGNATURE.search(f"{values.get('id')} {values.get('class')}"):
                self._words.append("--")
                self._end_line()
        elif tag in ("td", "th"):
            self._words.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            if tag == self._unseen[0]:
                self._unseen.pop()
        elif tag in _BLOCKS:
            self._end_line()
            self._is_preformatted &= tag != "pre"
            if tag == "blockquote":
                del self._blockquotes[-1:]

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            *whole, last = data.split("\n") if self._is_preformatted else [data]
            for line in whole:
                self._words.append(line)
                self._end_line(even_empty=True)
            self._words.append(last)

    @property
    def _is_quoted(self) -> bool:
        return any(self._blockquotes[-1:])

    def _end_line(self, *, even_empty: bool = False) -> None:
        written = "".join(self._words)
        line = " ".join(written.split())
        if line == "-" and not even_empty:  # The item's text is in a block of its own.
            return
        # Outlook leaves a line empty with a no-break space.
        if line or even_empty or "\xa0" in written:
            self.lines.append(f"> {line}".rstrip() if self._is_quoted else line)
        self._words.clear()

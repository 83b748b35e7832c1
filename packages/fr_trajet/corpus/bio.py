"""Write and read BIO files. Comments keep a sentence's exact text and its intent."""

import json
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import TrajetError
from ..files import read_text
from ..labels import INTENTS
from ..language import TOKEN
from .sentences import Sentence


def format_bio(sentence: Sentence) -> str:
    text = sentence.text
    # JSON keeps line breaks, and tells a text that is itself in quotes from one that is not.
    notes = {
        "text": text if text.isprintable() and text[0] != '"' else json.dumps(text, ensure_ascii=False),
        "intent": sentence.intent,
    }
    lines = [f"# {name} = {value}" for name, value in (notes | sentence.notes).items()]
    for token in TOKEN.finditer(text):
        if not token[1].isspace():
            at = token.start()
            tags = (
                f"{'I' if at > start else 'B'}-{label}" for start, end, label in sentence.spans if start <= at < end
            )
            lines.append(f"{token[1]}\t{next(tags, 'O')}")
    return "\n".join(lines) + "\n\n"


def read_bio(path: Path, nlp: Language) -> Iterator[Doc]:
    """Tokenize each sentence as inference will. A span that does not fall on tokens is an error."""
    notes: dict[str, str] = {}
    rows: list[tuple[int, str, str]] = []
    for number, line in enumerate([*read_text(path).split("\n"), ""], 1):
        if line.startswith("# ") and " = " in line:
            name, value = line[2:].rstrip("\r").split(" = ", 1)
            notes[name] = value
        elif len(cells := line.split()) == 2:
            rows.append((number, cells[0], cells[1]))
        elif cells:
            raise TrajetError(f"{path}:{number}: expected a token and a tag, not {line!r}.")
        elif rows:
            yield _to_doc(notes, rows, nlp, path)
            notes, rows = {}, []


def _to_doc(notes: dict[str, str], rows: list[tuple[int, str, str]], nlp: Language, path: Path) -> Doc:
    text = notes.pop("text", None) or " ".join(token for _, token, _ in rows)
    text = json.loads(text) if text.startswith('"') else text
    doc = nlp.make_doc(text)
    found: list[list] = []
    offset, previous = 0, "O"
    for number, token, tag in rows:
        start = text.find(token, offset)
        if start < 0 or text[offset:start].strip():
            raise TrajetError(f"{path}:{number}: {token!r} is not the next word of the text.")
        offset = start + len(token)
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            found[-1][2] = offset
        elif tag != "O":
            found.append([number, start, offset, tag[2:]])
        previous = tag
    spans = []
    for number, start, end, label in found:
        if (span := doc.char_span(start, end, label)) is None:
            raise TrajetError(f"{path}:{number}: the {label} {text[start:end]!r} starts or ends inside a token.")
        spans.append(span)
    doc.set_ents(spans)
    if intent := notes.pop("intent", None):
        doc.cats = {each: float(each == intent) for each in INTENTS}
    doc.user_data.update(notes)
    return doc

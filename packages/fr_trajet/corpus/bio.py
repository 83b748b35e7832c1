"""Write and read BIO files. Comments keep a sentence's exact text and its intent."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import TrajetError
from ..labels import INTENTS
from ..text.tokens import TOKEN
from .conll import MISSING, Block, read_blocks
from .sentences import Sentence
from .spacing import guess_spaces


class Mark(NamedTuple):
    """An entity in characters or, with no label, a token whose tag is missing."""

    line: int
    start: int
    end: int
    label: str


class Annotation(NamedTuple):
    """A sentence of a BIO file. It is much lighter than a `Doc`, so a whole corpus can be shuffled."""

    path: Path
    line: int
    text: str
    marks: list[Mark]
    notes: dict[str, str]
    own_tokens: tuple[list[str], list[bool]] | None
    """The words and spaces of a sentence that has no `# text`."""

    def to_doc(self, nlp: Language) -> Doc:
        """An entity that the tokenizer of `nlp` cuts through could never be found, so it is an error."""
        doc = nlp.make_doc(self.text)
        entities = [self._span(doc, mark) for mark in self.marks if mark.label]
        if self.own_tokens:
            doc = Doc(nlp.vocab, *self.own_tokens)
            entities = [self._span(doc, mark) for mark in self.marks if mark.label]
        unknown = {
            token.i
            for mark in self.marks
            if not mark.label
            for token in doc.char_span(mark.start, mark.end, alignment_mode="expand") or ()
        }
        doc.set_ents(entities, missing=[doc[i : i + 1] for i in unknown])
        doc.user_data.update(self.notes)
        if (intent := self.notes.get("intent")) in INTENTS:
            doc.cats = {each: float(each == intent) for each in INTENTS}
            del doc.user_data["intent"]
        return doc

    def _span(self, doc: Doc, mark: Mark) -> Span:
        line, start, end, label = mark
        if (span := doc.char_span(start, end, label)) is None:
            raise TrajetError(
                f"{self.path}:{line}: the {label} {self.text[start:end]!r} starts or ends inside a token."
            )
        return span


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
    """A sentence with a `# text` is tokenized as inference will. Any other keeps its own tokens."""
    return (annotation.to_doc(nlp) for annotation in read_annotations(path))


def read_annotations(path: Path) -> Iterator[Annotation]:
    for block in read_blocks(path):
        own_tokens = None
        if text := block.notes.pop("text", None):
            text = _unquoted(text, block.rows[0][1])
        else:
            words = [token for _, token, _ in block.rows]
            own_tokens = words, guess_spaces(words)
            text = "".join(word + " " * space for word, space in zip(*own_tokens, strict=True))
        line = block.note_lines.get("intent", block.rows[0][0])
        yield Annotation(path, line, text, _marks(block, text, path), block.notes, own_tokens)


def _unquoted(text: str, first_token: str) -> str:
    """Other tools write a text that is in quotes as it is, and then the quote is its first token."""
    if text[0] == '"':
        with suppress(json.JSONDecodeError):
            if (decoded := json.loads(text)).lstrip().startswith(first_token):
                return decoded
    return text


def _marks(block: Block, text: str, path: Path) -> list[Mark]:
    marks: list[Mark] = []
    offset, open_label = 0, ""
    for number, token, (prefix, label) in block.rows:
        start = text.find(token, offset)
        if start < 0 or text[offset:start].strip():
            raise TrajetError(f"{path}:{number}: {token!r} is not the next word of the text.")
        offset = start + len(token)
        if prefix == "O":
            open_label = ""
            continue
        if prefix in "IL" and label == open_label:
            marks[-1] = Mark(marks[-1].line, marks[-1].start, offset, label)
        else:
            # In IOB1, an entity starts with I unless it touches another of its label.
            marks.append(Mark(number, start, offset, label))
        open_label = "" if prefix in ("L", "U", MISSING) else label
    if rest := text[offset:].strip():
        raise TrajetError(f"{path}:{number}: the tokens end here, but the text goes on with {rest[:50]!r}.")
    return marks

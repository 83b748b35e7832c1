"""Trips from given spans, so that no model plays a part. A span is written `[Metz|D]`."""

import re

import pytest

LABELS = {"D": "DEPARTURE", "A": "ARRIVAL", "V": "VIA", "T": "DATE", "P": "PARTY", "W": "WISH", "N": "PER", "L": "LOC"}


@pytest.fixture(scope="session")
def doc_of(nlp):
    def doc_of(marked):
        text, spans = "", []
        for index, piece in enumerate(re.split(r"\[([^\]]*)\]", marked)):
            if index % 2:
                piece, label = piece.rsplit("|", 1)
                spans.append((len(text), len(text) + len(piece), LABELS[label]))
            text += piece
        doc = nlp.make_doc(text)
        doc._.now = "2026-02-10T09:30"  # A Tuesday
        doc.ents = [doc.char_span(*span) for span in spans]
        doc.cats = {"TRIP": 1.0}
        return nlp.get_pipe("trip_builder")(nlp.get_pipe("station_resolver")(doc))

    return doc_of

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fr_trajet.text.markup import without_markup


@pytest.mark.parametrize(
    "text",
    [
        "de <b>Orléans</b> à <i>Lyon</i> demain",
        '<p class="MsoNormal">de <a href="https://x.fr/?a=1&b=2">Orléans</a> à Lyon <STRONG>demain</STRONG><br/></p>',
        "de&nbsp;Orl&eacute;ans&#160;&agrave; Lyon<!-- note --> demain",
        "de **Orléans** à _Lyon_ *demain*",
        "**de _Orléans_ à `Lyon` demain**",
    ],
)
def test_markup_changes_nothing_but_the_text(nlp, text):
    plain, trip = (nlp(each)._.trip for each in ("de Orléans à Lyon demain", text))
    assert (trip.departure.id, trip.arrival.id, trip.when) == (plain.departure.id, plain.arrival.id, plain.when)
    assert trip.ready and trip.text == text
    assert text[trip.arrival.start : trip.arrival.end] == "Lyon"
    assert text[trip.departure.start : trip.departure.end] == trip.departure.text


@pytest.mark.parametrize(
    "text",
    [
        "Paris->Lyon",
        "Paris<->Lyon",
        "a <b",
        "<jean@x.fr>",
        "de <Paris> <a Lyon>",
        "* un\n* deux",
        "a_b_c",
        "R&D; 2*3*4",
    ],
)
def test_lookalikes_stay(text):
    assert without_markup(text) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["<b>", "<br>", "</", "<", ">", "*", "_", "`", "&amp;", "&#1;", "&fjlig;", " ", "é"])))
def test_offsets_are_kept(pieces):
    text = "".join(pieces)
    assert len(without_markup(text)) == len(text)

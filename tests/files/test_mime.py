from email import message_from_bytes

from hypothesis import given
from hypothesis import strategies as st

from fr_trajet.files.mime import parse_message

HEADERS = [
    *(b"From: =?utf-8?q?L=C3=A9a?= <l@example.org>", b"Subject:\tNancy\n  et Metz ", b"subject: \xe9t\xe9", b"Date:"),
    *(b"Content-Type: text/html;\n\tcharset=latin1", b"Content-Type: TEXT/plain", b"Content-Type: message/rfc822"),
    *(b"Content-Transfer-Encoding: base64", b"content-transfer-encoding: Quoted-Printable"),
    *(b"no colon", b" folded", b"From here: x", b": nameless", b"To: a\rb"),
]
BODIES = [b"", b"\n", b"\nQ2Flbg==\n", b"\n\n=C3=A0 Dijon \xe0\n", b"\nFrom: x\n\ny", b"Caen"]


def seen(message):
    headers = [(name, value.split()) for name, value in message.raw_items()]
    return headers, message.get_content_type(), message.get_payload(decode=True)


@given(st.lists(st.sampled_from(HEADERS), max_size=5), st.sampled_from(BODIES), st.sampled_from([b"\n", b"\r\n"]))
def test_a_message_is_read_as_the_standard_parser_reads_it(headers, body, end):
    data = b"\n".join([*headers, body]).replace(b"\n", end)
    assert seen(parse_message(data)) == seen(message_from_bytes(data))

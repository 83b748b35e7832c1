import base64
import csv
import gzip
import io
from email.message import EmailMessage

import pytest

from fr_trajet.files import mail

TRIP = "Je voudrais aller de Sète à Nîmes demain."
SIGNATURE = "\n\nCordialement,\nZoé Martin\nAcme, gare de Lille"
POSTMARK = b"From zoe@example.org Mon Jan 27 09:30:00 2025\n"
QUOTE = (
    "\n\nLe dim. 26 janv. 2025 à 18:02, Zoé <zoe@example.org> a écrit :\n"
    "> Bonjour,\n> Je voudrais un train de Nantes à Lyon demain à 14h.\n"
)
OUTLOOK = (
    "\n\nDe : Zoé Martin <zoe@example.org>\nEnvoyé : dimanche 26 janvier 2025 18:02\nÀ : Agence\nObjet : Billet\n\n"
    "Bonjour,\nJe voudrais un train de Nantes à Lyon demain à 14h.\nCordialement,\nZoé Martin\n"
)


def message(body=TRIP, subject="Demande", **options):
    made = EmailMessage()
    made["From"], made["Subject"] = "Zoé Martin <zoe@example.org>", subject
    made["Date"], made["Message-ID"] = "Mon, 27 Jan 2025 09:30:00 +0100", "<1@example.org>"
    made.set_content(body, **options)
    return made


def box(*messages):
    return b"".join(POSTMARK + bytes(each) + b"\n" for each in messages)


def trip(row):
    towns = [(row[end] or {}).get("town") for end in ("departure", "arrival")]
    return (*towns, row["when"] and row["when"]["start"][:16])


def test_a_message_is_one_row_read_at_its_date(batch, tmp_path):
    (path := tmp_path / "box.mbox").write_bytes(box(message(TRIP + SIGNATURE, "Été à venir"), message("Merci !")))
    first, second = batch("", file=path).rows
    assert (first["id"], trip(first), second["intent"]) == (1, ("Sète", "Nîmes", "2025-01-28T00:00"), "NOT_TRIP")
    origin = {"file": str(path), "sender": "Zoé Martin <zoe@example.org>", "subject": "Été à venir"}
    assert (origin | {"message_id": "<1@example.org>"}).items() <= first.items()
    row, _ = csv.DictReader(io.StringIO(batch("", "--to", "csv", file=path).stdout))
    assert (origin | {"now": "2025-01-27T09:30:00+01:00", "arrival": "Nîmes"}).items() <= row.items()


def alternative():
    made = message("Affichez ce message en HTML.")
    made.add_alternative(f"<p>{TRIP}</p>", subtype="html")
    return made


def with_attachment():
    made = message()
    made.add_attachment("Je veux aller de Brest à Nice", filename="notes.txt")
    return made


SAME_MESSAGE = {
    "base64": bytes(message(cte="base64")),
    "quoted-printable in Latin-9": bytes(message(charset="iso-8859-15", cte="quoted-printable")),
    "Latin-1": bytes(message(charset="iso-8859-1")),
    "UTF-8 called Latin-1": bytes(message()).replace(b'"utf-8"', b"iso-8859-1"),
    "an unknown charset": bytes(message(charset="cp1252")).replace(b"cp1252", b"x-unknown"),
    "flowed": bytes(message(TRIP.replace("à ", "à \n"), params={"format": "flowed"})),
    "HTML": bytes(message(f"<style>p {{}}</style><div>{TRIP.replace('è', '&egrave;')}", subtype="html")),
    "HTML beside a stub": bytes(alternative()),
    "an attachment": bytes(with_attachment()),
    "a raw sender": bytes(message()).replace(b"=?utf-8?q?Zo=C3=A9?=", "Zoé".encode()),
    "endless parameters": bytes(message()).replace(b'"utf-8"', b'utf-8; a="' + b";" * 200_000),
    "CRLF": bytes(message()).replace(b"\n", b"\r\n"),
    "CR": bytes(message()).replace(b"\n", b"\r"),
    "a byte-order mark": b"\xef\xbb\xbf" + bytes(message()),
    "UTF-16": bytes(message()).decode().encode("utf-16"),
    "blank lines above": b"\n\n" + box(message()),
    "gzip": gzip.compress(box(message())),
}


@pytest.mark.parametrize("way", SAME_MESSAGE)
def test_each_way_of_saving_a_message(batch, way):
    [row] = batch(SAME_MESSAGE[way], "--from", "mail").rows
    assert (row["text"], row["sender"]) == (f"Objet : Demande\n\n{TRIP}", "Zoé Martin <zoe@example.org>")


def test_mail_is_known_without_its_extension(batch):
    assert [len(batch(data).rows) for data in (bytes(message()), box(message(), message()))] == [1, 2]
    assert [len(batch(f"{first}\nDate: demain\n").rows) for first in ("From Paris to Lyon", "From: Paris")] == [2, 2]


def test_a_line_that_starts_with_from_does_not_cut_a_message(batch):
    [row] = batch(box(message("Hello\n\nFrom Paris at 10:30\n>From Lyon"))).rows
    assert row["text"].endswith("From Paris at 10:30\nFrom Lyon")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"\x00\x01 noise\n", "not a message"),
        (bytes(message()).replace(b"Mon, 27 Jan", b"Mon, 47 Jan"), "Date"),
        (b"Subject: a\nContent-Type: multipart/mixed; boundary=x\n\ntext\n", "damaged"),
        (b"Subject: a\nContent-Transfer-Encoding: base64\n\n" + base64.b64encode(b"abc") + b"a\n", "base64"),
        (b"Subject: a\nContent-Type: application/pkcs7-mime\n\nabcd\n", "encrypted"),
        (b"Subject: a\n" + b"Content-Type: message/rfc822\n\n" * 1500, "cannot be read"),
        (b"Subject: a\n\n" + b"mot\n" * 30_000, "the limit is 100,000"),
        (b"Subject: a\n\n" + (b"a" * 99 + b"\n") * 3_000, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_costs_one_row(batch, monkeypatch, bad, cause):
    monkeypatch.setattr(mail, "MAX_MESSAGE_BYTES", 200_000)
    result = batch(box(message(), bad, message()))
    assert [row["intent"] for row in result.rows] == ["TRIP", None, "TRIP"]
    assert cause in result.rows[1]["error"] and result.exit_code == 1


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Je voudrais aller de Sète à Nîmes le 12 février", ""),
        ("Déplacement du 12 février", "Bonjour, il me faut un train de Sète à Nîmes."),
        ("Re: Déplacement du 12 février", "Bonjour, il me faut un train de Sète à Nîmes."),
    ],
)
def test_the_subject_counts(batch, subject, body):
    [row] = batch(bytes(message(body, subject))).rows
    assert trip(row) == ("Sète", "Nîmes", "2025-02-12T00:00")


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("RE: Billet", "C'est annulé." + OUTLOOK),
        ("TR: Billet", "C'est annulé." + OUTLOOK),
        ("Re: Billet", "Annulé pour jeudi" + QUOTE),
        ("Re: Billet", "Merci, à demain !" + QUOTE),
        ("Re: Billet", "Parfait, merci.\nNancy" + QUOTE),
        ("Re: Train de Nantes à Lyon demain", "C'est annulé."),
    ],
)
def test_a_quoted_request_is_not_asked_again(batch, subject, body):
    assert [row["intent"] for row in batch(bytes(message(body, subject))).rows] == ["NOT_TRIP"]


@pytest.mark.parametrize("quote", [QUOTE, OUTLOOK])
@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Finalement plutôt jeudi." + SIGNATURE, ("Nantes", "Lyon", "2025-01-30T14:00")),
        ("Plutôt à 16h\nMarie", ("Nantes", "Lyon", "2025-01-27T16:00")),
        ("Bonjour,\n\nNon, à Marseille.\n\nMerci", ("Nantes", "Marseille", "2025-01-27T14:00")),
    ],
)
def test_a_short_reply_gives_the_corrected_trip_to_confirm(batch, quote, reply, expected):
    [row] = batch(bytes(message(reply + quote, "Re: Billet"))).rows
    assert (trip(row), row["ready"], row["missing"]) == (expected, False, "confirmation")
    for span in row["departure"], row["arrival"], *row["entities"]:
        assert row["text"][span["start"] : span["end"]] == span["text"]


def test_corrections_add_up_along_a_thread(batch):
    body = "Plutôt à 17h\n\nLe 27/01/2025 à 08:00, Zoé a écrit :\n> Finalement à Nice" + QUOTE.replace("\n", "\n> ")
    [row] = batch(bytes(message(body, "Re: Re: Billet"))).rows
    assert trip(row) == ("Nantes", "Nice", "2025-01-27T17:00")


def test_a_new_request_above_a_quote_stands_alone(batch):
    [row] = batch(bytes(message(TRIP + QUOTE, "Re: Billet"))).rows
    assert trip(row) == ("Sète", "Nîmes", "2025-01-28T00:00")


def test_a_forwarded_request_is_read_at_its_own_date(batch):
    attached = message("Voir la pièce jointe", "Fwd: Demande")
    attached.add_attachment(message())
    rows = batch(box(message("Bonjour," + OUTLOOK, "TR: Billet"), attached)).rows
    assert list(map(trip, rows)) == [("Nantes", "Lyon", "2025-01-27T14:00"), ("Sète", "Nîmes", "2025-01-28T00:00")]


def test_each_file_of_a_folder_of_messages_is_one_row(batch, tmp_path):
    whole = bytes(message())
    apple = b"%d    \n%s<plist><string>de Metz vers Brest</string></plist>\n" % (len(whole), whole)
    for name, data in {"1.eml": whole, "2.eml": b"", "3.eml": b"\x1f\x8b cut", "4.emlx": apple}.items():
        (tmp_path / name).write_bytes(data)
    first, empty, cut, last = batch("", file=tmp_path).rows
    assert (last["text"], trip(last)) == (first["text"], ("Sète", "Nîmes", "2025-01-28T00:00"))
    assert (empty["error"], cut["error"]) == ("The file is empty.", "The gzip file is damaged or cut short.")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        (OUTLOOK.strip(), "2025-01-27"),
        (OUTLOOK.replace("dimanche 26 janvier 2025", "03/02/2025").replace("\n", "\r\n"), "2025-02-04"),
        (f"From: Zoé\nSent: 2/3/2025 6:02 PM\nSubject: Billet\n\n{TRIP}", "2025-02-04"),
        (f"De : Zoé\nDate : 03/02/2025\n\n{TRIP}", None),
    ],
)
def test_a_message_saved_as_text_is_read_at_its_date(batch, text, day):
    [row] = batch(text, "--from", "documents").rows
    assert row["when"]["start"].startswith(day) if day else row["now"].startswith("2026-02-10")


def test_outlooks_table_says_that_the_subject_is_not_read(batch):
    assert "Only 'Corps' is read, not 'Objet'." in batch(f"Objet,Corps\nBillet,{TRIP}", "--from", "csv").stderr


@pytest.mark.parametrize("reply", ["Pardon, vendredi et non lundi", "Vendredi, pas lundi."])
def test_a_correction_may_name_the_day_that_it_replaces(batch, reply):
    [row] = batch(bytes(message(reply + QUOTE, "Re: Billet"))).rows
    assert (trip(row), row["ready"]) == (("Nantes", "Lyon", "2025-01-31T14:00"), False)

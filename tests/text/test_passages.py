import pytest

from fr_trajet.text.passages import passages

ASKED, OLD = "De Brest à Dijon", "Je voudrais aller de Lille à Metz jeudi."
OUTLOOK = "De : Anne Roy <anne@example.org>\nEnvoyé : lundi 3 mars 2026 09:12\nÀ : Agence\nObjet : RE: billet\n\n"


def request_of(text):
    return " ".join(" ".join(text[start:end] for start, end in passages(text).request).replace(">", "").split())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "template",
    [
        "{asked}",
        "{asked}\n-- \nAnne, Lille",
        "{asked}\n\nEnvoyé de mon iPhone",
        "{asked}\n\nLe 3 mars 2026, Anne a écrit :\n> {old}",
        "{asked}\n\nLe 3 mars 2026, Anne a écrit :\n{old}",
        "{asked}\n\nLe lun. 3 mars 2026 à 09:12, Anne Roy <\nanne@example.org> a écrit :\n\n> {old}",
        "Le 3 mars 2026, Anne a écrit :\n> {old}\n\n{asked}",
        "> {old}\nDe Brest\n> Et pour où ?\nà Dijon",
        "{asked}\n\n" + OUTLOOK + "{old}",
        "{asked}\n\nDe : Anne Roy\nObjet : billet\n\n{old}",
        "{asked}\n\n-----Message d'origine-----\n" + OUTLOOK + "{old}",
    ],
)
def test_a_signature_or_a_quoted_reply_is_no_request(template, newline):
    text = template.format(asked=ASKED, old=OLD).replace("\n", newline)
    assert request_of(text) == ASKED
    quoted = passages(text).quoted
    assert (OLD in text[slice(*quoted)]) if OLD in text else quoted is None


def test_a_signature_follows_the_closing_words_but_a_postscript_counts():
    text = f"{ASKED}\nCordialement,\nAnne Roy\nAgence de Lille\n\nPS : en première"
    assert request_of(text) == f"{ASKED} Cordialement, PS : en première"


@pytest.mark.parametrize(
    ("note", "earlier"),
    [
        ("", OUTLOOK + "{old}"),
        ("Pour toi.", "---------- Forwarded message ---------\n" + OUTLOOK + "{old}\n-- \nAnne, Pau"),
        ("Voir ci-dessous.", OUTLOOK + "{old}\n\nLe 2 mars 2026, Luc a écrit :\n> de Pau à Dax"),
        ("Merci.", "Début du message réexpédié :\n\n> De: Anne <a@example.org>\n> Objet: billet\n>\n> {old}"),
    ],
)
def test_a_forwarded_request_is_one(note, earlier):
    text = f"{note}\n\n{earlier.format(old=OLD)}"
    assert request_of(text) == f"{note} billet {OLD}".strip()
    assert "".join(text[start:end] for start, end in passages(text).own).strip() == note


def test_a_forwarded_request_that_is_called_off_is_none():
    assert request_of(f"C'est annulé.\n\n--- Message transféré ---\n{OUTLOOK}{OLD}") == "C'est annulé."


@pytest.mark.parametrize(
    "text",
    [
        "Bonjour,\nDe : Metz\nÀ : Paris\nDate : jeudi\nObjet : réunion\n\nMerci",
        "Le 3 mars je vais à Lyon.\nBonne journée\nJe pars de Metz.",
        "Le client a écrit :\nde Metz à Lyon",
    ],
)
def test_what_only_looks_like_a_quote_or_a_signature_is_kept(text):
    assert request_of(text) == " ".join(text.split())

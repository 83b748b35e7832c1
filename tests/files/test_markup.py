import pytest

from fr_trajet.files.markup import html_to_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<title>T</title><p>de <b>S&egrave;</b>te\n à&nbsp;Agde<br>R&D", "de Sète à Agde\nR&D"),
        ("<table><tr><td>Départ :</td><td>Metz</td><tr><td>Arrivée :<td>Nice</table>", "Départ : Metz\nArrivée : Nice"),
        ("<ul><li><p>un</p><li>deux</ul>", "- un\n- deux"),
        ("oui<blockquote type=cite>a<br>b</blockquote>merci", "oui\n> a\n> b\nmerci"),
        ('<blockquote style="margin:0 0 0 40px;border:none">a</blockquote>', "a"),
        ('a<div class="gmail_signature">Agence</div>', "a\n--\nAgence"),
        ('<div style="display:none"><div>a</div>b</div>à <s>Lyon</s> Nice', "à Nice"),
        ("<![if !supportLists]>1.<![endif]> a<![x]><pre>b\nc</pre>", "1. a\nb\nc"),
    ],
)
def test_html_reads_as_it_shows(html, text):
    assert html_to_text(html) == text

import re
import shutil
from contextlib import suppress

import pytest

from fr_trajet.timetable.loading.publishers import PUBLISHERS
from sources.packages import COMMUNES, OUTLINES, STATIONS

from .helpers import NOW, REQUEST, TWO_JOURNEYS

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NAMESAKES = "Je voudrais aller de Sainte-Colombe à Saint-Sauveur"


@pytest.fixture(scope="module")
def tab(server):
    """A phone's width, far from Paris."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=60_000)  # The service may have to compile its router.
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=FLAGS)
        yield browser.new_page(viewport={"width": 360, "height": 740}, timezone_id="Asia/Tokyo", base_url=server[0])


@pytest.fixture
def page(tab, server):
    """No test may cause a script error, a request to another host, or an address that holds what was typed."""
    faults = []
    home = re.compile(rf"(data:|blob:|{server[0]}/(?!.*Metz))")
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
        "request": lambda request: home.match(request.url) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(f"/?now={NOW}")
    yield tab
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def answered(page):
    page.wait_for_function("() => !document.querySelector('.thinking')", timeout=60_000)


def say(page, *texts):
    for text in texts:
        page.get_by_role("textbox").fill(text)
        page.keyboard.press("Enter")
        answered(page)


def press(page, name):
    page.get_by_role("button", name=name).first.press("Enter")
    answered(page)


def said(page):
    return page.locator(".said .words").all_text_contents()


def last_reply(page):
    return page.locator(".reply .words").last


def test_entities_show_as_one_types_and_go_with_their_words(page):
    text = f"🚄👍🏽 {REQUEST} pour 2 adultes en première classe"
    page.get_by_role("textbox").fill(text)
    expect(page.locator("#draft")).to_have_text(text)
    expect(page.locator("#draft mark.departure")).to_have_text("Metz")
    expect(page.locator("#draft mark.party")).to_contain_text("2 adultes")
    expect(page.locator("#draft mark.wish")).to_contain_text("première")
    page.route("**/parse", lambda route: route.abort())
    page.get_by_role("textbox").fill(text.replace("Metz", "Caen"))
    assert "Metz" not in page.locator("#draft").inner_text()
    assert page.locator("#draft mark.departure").count() == 0


def test_half_a_sentence_gets_no_verdict(page):
    before = page.locator("#scroller").inner_text()
    for text in "Je", "I want to go":
        with page.expect_response("**/parse"):
            page.get_by_role("textbox").fill(text)
        assert page.locator("#scroller").inner_text() == before
        assert "français" not in page.locator("main").inner_text()


def test_text_never_becomes_markup(page):
    text = f"{REQUEST} <b>merci</b> <img src=x> &amp;#&say=a"
    say(page, text)
    page.reload()
    answered(page)
    assert (said(page), page.locator("main b, main img").count()) == ([text], 0)


def test_a_conversation_by_keyboard_ends_in_a_chosen_train(page):
    page.keyboard.type("Un train pour Lyon demain\nde Metz\nretour dimanche\n")
    expect(page.locator("#journeys h2")).to_have_text(["Aller, mercredi 11 février", "Retour, dimanche 15 février"])
    expect(page.get_by_role("log")).to_contain_text("D'où partez-vous")
    press(page, "Plus tard")
    expect(page.locator(".times").first).to_have_text("12:00 → 16:25")
    expect(page.locator("#later")).to_be_focused()
    press(page, "Choisir le retour de 18:00")
    assert page.locator(".chosen .times").all_inner_texts() == ["18:00 → 22:30"]
    press(page, "Choisir le train de 14:00")
    expect(page.locator(".chosen .times")).to_have_text(["14:00 → 18:25", "18:00 → 22:30"])
    expect(page.get_by_role("textbox")).to_be_focused()


def test_the_trip_shows_its_party_wishes_and_parts(page):
    say(page, f"{REQUEST} pour 2 adultes, en première classe, côté fenêtre")
    expect(page.locator("#trip li")).to_have_text(["2 personnes", "1re classe", "« côté fenêtre »"])
    press(page, "Nouveau trajet")
    say(page, TWO_JOURNEYS)
    expect(page.locator(".parts strong")).to_have_text(["Metz → Lyon", "Nantes → Dijon"])
    press(page, "Nantes → Dijon")
    expect(page.locator(".times").first).to_have_text("08:00 → 12:00")


def test_a_journey_shows_its_waits_and_notes(page):
    say(page, "Je voudrais aller de Metz à Dijon demain")
    expect(page.locator(".journey .link")).to_have_text("Attente : 5 min")
    expect(page.locator(".journey .note")).to_contain_text("Correspondance courte")


def test_a_station_s_board(page):
    say(page, "départs de Metz")
    expect(page.locator(".times").first).to_have_text("10:00 → Lyon Part Dieu")


def test_typing_goes_to_the_box_while_choices_are_shown(page):
    say(page, NAMESAKES)
    page.keyboard.type(" le")
    page.locator("#choices button").first.focus()
    page.keyboard.type("s deux")
    assert (page.get_by_role("textbox").input_value(), said(page)) == (" les deux", [NAMESAKES])


def test_a_double_click_answers_once(page):
    say(page, NAMESAKES)
    choice = page.locator("#choices button").nth(1)
    department = choice.locator("small").inner_text()
    choice.click()
    answered(page)  # The next question is there in time for the second click.
    page.locator("#choices button").nth(1).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    answered(page)
    assert said(page) == [NAMESAKES, f"Sainte-Colombe, {department}"]
    expect(last_reply(page)).to_contain_text("Saint-Sauveur")


def test_corrections_survive_the_send_button_and_a_draft(page):
    say(page, REQUEST, "plutôt jeudi")
    page.get_by_role("button", name="Envoyer").click()
    with page.expect_response("**/parse"):
        page.get_by_role("textbox").fill("De Nantes à Dijon lundi")
    expect(page.locator("#trip .date")).to_contain_text("jeudi 12 février")
    assert len(said(page)) == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Je voudrais aller de Metz à Ajaccio demain", "ne couvrent pas Ajaccio"),
        (f"{REQUEST}, retour le 3 juin", "pas les horaires du mercredi 3 juin"),
    ],
)
def test_the_reason_for_no_train_is_told(page, text, reason):
    say(page, text)
    expect(last_reply(page)).to_contain_text(reason)
    expect(last_reply(page)).to_be_in_viewport()


def test_reload_back_and_a_shared_address(page, server):
    say(page, REQUEST, "plutôt jeudi")
    press(page, "Choisir le train de 08:00")
    address, whole = page.url, page.locator("#scroller, #trip, #journeys").all_inner_texts()
    page.go_back()
    page.go_back()
    expect(page.locator("#trip .date")).to_contain_text("mercredi 11 février")
    assert said(page) == [REQUEST]
    for visit in page.go_forward, page.reload:
        visit()
        expect(page.locator("#trip .date")).to_contain_text("jeudi 12 février")
    page.goto("about:blank")
    page.goto(address)
    answered(page)
    assert page.locator("#scroller, #trip, #journeys").all_inner_texts() == whole
    assert "Metz" in address and "Metz" not in server[1].read_text()


def test_a_link_keeps_its_day_and_drops_the_trains_that_have_left(page):
    page.goto(f"/#say={REQUEST}&at={NOW}")
    answered(page)
    expect(page.locator("#trip .date")).to_contain_text("mercredi 11 février")
    assert page.locator(".journey").count() == 0
    say(page, "Un train pour Dijon")
    assert re.search(r"Dijon&at=\d{4}-", page.url)


def test_a_damaged_link_keeps_what_it_can(page):
    page.goto(f"/?now={NOW}#%E9=%&say={REQUEST}&pick=99&choose=x")
    expect(page.get_by_role("alert")).to_contain_text("pas pu reprendre")
    assert said(page) == [REQUEST]


def test_the_answer_and_a_failure_are_on_a_small_screen(page):
    page.get_by_role("button", name="Un train pour Lyon").click()
    say(page, "de Metz", "demain", "plutôt jeudi")
    expect(last_reply(page)).to_be_in_viewport(ratio=1)
    first, box = page.locator(".times").first.bounding_box(), page.locator("#box").bounding_box()
    assert 0 < first["y"] < box["y"] - first["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.route("**/chat", lambda route: route.abort())
    say(page, "plutôt vendredi")
    expect(page.get_by_role("alert")).to_contain_text("ne répond pas")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("textbox")).to_have_value("plutôt vendredi")


def test_an_answer_that_comes_after_back_is_ignored(page):
    say(page, REQUEST)
    held = []
    page.route("**/chat", lambda route: held.append(route), times=1)
    page.keyboard.type("plutôt jeudi\n")
    while not held:
        page.wait_for_timeout(20)
    page.go_back()
    with suppress(playwright.Error):
        held[0].continue_()
    say(page, "Un train pour Dijon")
    assert said(page) == ["Un train pour Dijon"]


def test_the_data_is_credited_in_the_versions_that_are_shipped(page):
    footer = page.locator("footer")
    expect(footer).to_contain_text("10 février 2026 au 19 février 2026")
    for words in "(ODbL)", "Licence Ouverte", *(re.split("@|==", pin)[-1] for pin in (COMMUNES, STATIONS, OUTLINES)):
        assert words in footer.inner_text()
    assert not any(name in footer.inner_text() for name in PUBLISHERS)


def test_only_the_publishers_in_use_are_credited(page):
    page.route("**/health", lambda route: route.fulfill(json={"timetable": None, "publishers": ["SNCF", "Eurostar"]}))
    page.reload()
    footer = page.locator("footer")
    expect(footer.get_by_role("link", name="SNCF")).to_be_visible()
    assert [name for name in PUBLISHERS if name in footer.inner_text()] == ["SNCF", "Eurostar"]
    assert footer.locator("[data-publisher]").count() == len(PUBLISHERS)


def test_an_example_of_the_api_reference_runs(page):
    page.goto("/docs")
    page.get_by_text("/route", exact=True).click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Lyon Part Dieu")

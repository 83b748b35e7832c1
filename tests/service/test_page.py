import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
REQUEST = "Je voudrais aller de Metz à Lyon demain"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=60_000)  # The first search compiles the router.
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser, server):
    """A phone far from Paris. No test may cause a script error or a request to another host."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, timezone_id="America/Denver", base_url=server[0])
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(server[0]) or faults.append(request.url))
    page.goto("/?now=2026-02-10T09:30")
    yield page
    page.close()
    assert faults == []


def search(page, text):
    page.get_by_label("Votre demande").fill(text)
    page.keyboard.press("Enter")


def test_entities_show_as_one_types(page):
    text = f"🚄👍🏽 {REQUEST}"
    page.get_by_label("Votre demande").fill(text)
    expect(page.locator("mark.departure")).to_have_text("Metz")
    expect(page.locator("mark.arrival")).to_have_text("Lyon")
    expect(page.locator("#sentence")).to_have_text(text)
    expect(page.locator("#trip")).to_contain_text("Moselle")


def test_text_never_becomes_markup(page):
    text = f"{REQUEST} <b>merci</b> &amp;"
    search(page, text)
    expect(page.locator("#sentence")).to_have_text(text)
    assert page.locator("main b").count() == 0


def test_a_conversation_by_keyboard_ends_in_a_timeline(page):
    search(page, "Je voudrais un train pour Lyon")
    expect(page.locator("#question")).to_have_text("D'où partez-vous ?")
    expect(page.locator("#reply")).to_be_focused()
    page.keyboard.type("de Metz demain, retour dimanche\n")
    expect(page.locator("#journeys h2")).to_have_text(["Aller, mercredi 11 février", "Retour, dimanche 15 février"])
    expect(page.locator(".journey").first).to_contain_text("10:00 → 14:25")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_choices_are_buttons(page):
    search(page, "Je voudrais aller de Metz à Sainte-Colombe")
    expect(page.locator("#choices button").first).to_be_focused()
    department = page.locator("#choices small").nth(1).inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#trip .arrival")).to_contain_text(department)
    expect(page.locator("#journeys")).to_contain_text("aucun train")


def test_an_example_is_searched(page):
    page.get_by_role("button", name="Un train pour Lyon").click()
    expect(page.locator("#question")).to_have_text("D'où partez-vous ?")


def test_a_late_answer_is_ignored(page):
    held = []
    page.route("**/parse", lambda route: held.append(route), times=1)
    search(page, REQUEST)
    while not held:
        page.wait_for_timeout(20)
    search(page, "Je voudrais un train pour Brest")
    expect(page.locator("mark.arrival")).to_have_text("Brest")
    held[0].fulfill(response=held[0].fetch())
    page.wait_for_timeout(300)
    assert page.locator("mark.arrival").inner_text() == "Brest"


def test_failures_are_told_in_french(page):
    search(page, "Je voudrais aller de Metz à Lyon le 3 juin")
    expect(page.get_by_role("status")).to_have_text("Les horaires vont du 10 février 2026 au 19 février 2026.")
    page.route("**/parse", lambda route: route.abort())
    search(page, REQUEST)
    expect(page.get_by_role("status")).to_contain_text("ne répond pas")
    expect(page.locator("#reading")).to_be_hidden()


def test_the_api_reference(page):
    page.get_by_role("link", name="API").click()
    expect(page.get_by_role("heading", name="POST /complete")).to_be_visible()
    assert "candidates" in page.locator("#Place").inner_text(timeout=1000)

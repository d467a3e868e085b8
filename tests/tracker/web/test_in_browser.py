import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.generator import layouts, tables
from tests.helpers import AWKWARD, CASH, append, count, hands_text, write
from tests.tracker.web.test_app import PAGES
from tests.tracker.web.visiting import served
from tracker.overlay.matching import Box
from tracker.settings import Hud
from tracker.web import features

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(small):
    with served(small) as found:
        yield found


def test_every_page_draws_without_errors_and_fits_a_phone(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    for path in PAGES:
        page.goto(address + path)
        expect(page.locator("[data-working]")).to_have_count(0)
        page.wait_for_load_state()
        assert page.locator(".chart:visible:not(:has(svg))").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


def test_filters_live_in_the_url_and_the_replayer_steps_on(page, address):
    page.goto(f"{address}/hands")
    page.locator(".filters > summary").click()
    page.fill("[name=position]", "BB")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url(f"{address}/hands?position=BB")
    page.locator("td a[href^='/replay']").first.click()
    first = page.inner_text("[data-source]")
    page.get_by_text("Previous hand").click()
    expect(page.locator("[data-source]")).not_to_have_text(first)
    assert "position=BB" in page.url


def test_cards_are_picked_and_replaced_by_clicking(page, address):
    page.goto(f"{address}/calculator")
    page.fill("[name=opponent1]", "QsQd")
    for card in ("Ah", "2c"):
        page.click(f"[data-card='{card}']")
    page.locator(".slots button").nth(1).click()
    page.click("[data-card='Kh']")
    expect(page.locator("#results")).to_contain_text("46.21%")


def test_typed_cards_survive_a_click_on_the_deck(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{address}/calculator")
    for name, text in (("hand", "AhKd"), ("opponent1", "QQ+")):
        page.fill(f"[name={name}]", text)
    for card in ("Qh", "7s", "2c"):
        page.click(f"[data-card='{card}']")
    assert [page.input_value(f"[name={name}]") for name in ("hand", "opponent1", "board")] == [
        "AhKd",
        "QQ+",
        "Qh7s2c",
    ]
    expect(page.locator(".glance")).to_contain_text("Equity")
    expect(page.locator(".glance")).to_be_in_viewport()


def test_from_a_first_visit_to_the_report_and_a_live_hud_by_mouse_alone(page, db, tmp_path, monkeypatch):
    deals = tables.cash_table(0)
    path = write(tmp_path / "home/Poker/Hands/a.txt", tables.text(deals, 12))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    with served(db) as address:
        page.goto(address)
        for step in ("Browse to a folder", "Poker", "Hands"):
            page.locator("main").get_by_role("link", name=step).first.click()
        page.get_by_role("button", name="Import and watch").click()
        page.get_by_role("link", name="The last session").click()
        expect(page.locator(".tile").nth(1)).to_contain_text("12")
        for step in ("Players", "HUD"):
            page.locator("nav").get_by_role("link", name=step).first.click()
        expect(page.locator("#hud")).to_contain_text("No table is active")
        append(path, tables.text(deals, 1))
        expect(page.locator(".panel.hero [data-hands]")).to_have_text("13")
        page.get_by_role("button", name="strip").click()
        for step in ("Players", "HUD"):
            page.locator("nav").get_by_role("link", name=step).first.click()
        expect(page.locator(".tables")).to_have_class(re.compile("strip"))
        page.goto(f"{address}/import")
        with page.expect_navigation():
            page.set_input_files("[name=files]", write(tmp_path / "more.txt", CASH))
        expect(page.locator(".tile").first).to_contain_text("6")
        page.get_by_role("button", name="Quit").click()
        expect(page.locator("h1")).to_have_text("The tracker has stopped")


def test_nine_panels_with_extra_stats_cover_nothing_and_details_stay_in_the_window(page, db, tmp_path):
    db.configure({"hud.stats": [*Hud().stats, "squeeze", "check_raise_flop", "wwsf"]})
    db.import_paths(write(tmp_path / "a.txt", tables.text(tables.cash_table(0, size=9), 1)))
    with served(db) as address:
        page.goto(f"{address}/hud")
        panels = page.locator(".panel").all()
        boxes = [Box(*panel.bounding_box().values()) for panel in panels]
        assert (len(boxes), any(a.overlaps(b) for a, b in combinations(boxes, 2))) == (9, False)
        for panel in panels:
            panel.hover()
            expect(panel.locator(".detail")).to_be_in_viewport(ratio=1)
        page.goto("about:blank")


def test_the_hud_follows_several_tables_and_a_note_outlives_a_restart(page, db, tmp_path):
    folder, names = tmp_path / "in", ("Larch", "Rowan", "Alder")
    folder.mkdir()
    opponents = [(AWKWARD, tables.SOLID), *tables.population(4)]
    deals = {
        name: tables.cash_table(n, table=name, first_id=1000 * n + 1, opponents=opponents)
        for n, name in enumerate(names)
    }
    panel = page.locator(".panel", has_text="onerror").first
    with served(db, folder) as address:
        page.goto(f"{address}/hud")
        expect(page.locator("#hud")).to_contain_text("No table is active")
        for played in (1, 2):
            for name in names:
                append(folder / f"{name}.txt", layouts.ggpoker(next(deals[name])))
            expect(page.locator(".panel.hero [data-hands]")).to_have_text([str(3 * played)] * 3)
        page.on("dialog", lambda refusal: pytest.fail(refusal.message))
        panel.hover()
        expect(panel.locator(".detail")).to_contain_text("VPIP")
        panel.click()
        page.fill("[name=note]", AWKWARD)
        page.select_option("[name=colour]", "red")
        page.get_by_text("Put me here").click()
        expect(page.locator("#seat-menu")).to_be_hidden()
        assert count(db, "notes") == 1
        with page.expect_popup() as opened:
            page.locator("[data-window]").first.click()
        expect(opened.value.locator("[data-table]")).to_have_count(1)
        opened.value.close()
        page.goto("about:blank")
    with served(db) as address:
        page.goto(f"{address}/hud?layout=list")
        assert (
            panel.get_attribute("data-note"),
            panel.get_attribute("data-colour"),
            page.locator("img").count(),
        ) == (AWKWARD, "red", 0)
        page.goto(f"{address}/settings")
        page.get_by_label("Labels").uncheck()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("status")).to_be_visible()
        saved = db.settings.hud
        assert (saved, sorted(saved.stats)) == (Hud(saved.stats, labels=False), sorted(Hud().stats))


def test_a_tag_keeps_the_step_and_a_typed_note_which_the_next_hand_saves(page, small_copy):
    with served(small_copy) as address:
        page.goto(f"{address}/replay/last")
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        page.fill("[name=note]", "Too thin")
        page.fill("[action='/tag'] [name=tag]", "river")
        page.get_by_text("Add tag").click()
        expect(page.get_by_role("button", name="river ×")).to_be_visible()
        expect(page.get_by_label("Step")).to_have_value("3")
        expect(page.locator("[name=note]")).to_have_value("Too thin")
        page.get_by_text("Previous hand").click()
        expect(page.locator("[name=note]")).to_have_value("")
        page.get_by_text("Next hand").click()
        expect(page.locator("[name=note]")).to_have_value("Too thin")


def test_a_long_valuing_shows_its_progress_and_then_the_answer(page, db, tmp_path, monkeypatch):
    monkeypatch.setattr(features, "_MOST_DECISIONS", 0)
    db.import_paths(write(tmp_path / "a.txt", hands_text(10)))
    with served(db) as address:
        assert page.goto(f"{address}/review").status == 202
        decisions = count(db, "decisions WHERE is_hero")
        expect(page.locator("main")).to_contain_text(f"in {decisions} decisions")


def test_the_drill_is_played_by_keyboard(page, small_copy):
    with served(small_copy) as address:
        page.goto(f"{address}/drill?kind=cash&street=preflop")
        for answered in (1, 2):
            with page.expect_navigation():
                page.keyboard.press("1")
            expect(page.locator("main")).to_contain_text(re.compile(rf"So far \d of {answered} right"))
            with page.expect_navigation():
                page.keyboard.press("Enter")


def test_the_replayer_leads_to_a_solved_turn(page, scenarios):
    with served(scenarios) as address:
        page.goto(f"{address}/replay/7000000003")
        page.get_by_role("link", name="Solve the turn").click()
        expect(page.locator(".tiles")).to_contain_text("Exploitability")
        expect(page.locator(".range:visible > *")).to_have_count(169)
        expect(page.locator("main")).to_contain_text("Pot 15.5")


def test_on_a_phone_next_is_in_reach_and_large_enough_for_a_finger(page, address):
    page.set_viewport_size({"width": 390, "height": 660})
    page.goto(f"{address}/study?kind=cash")
    for each in (*page.get_by_role("link", name="Next ›").all(), page.locator(".mix").first):
        box = each.bounding_box()
        assert (box["height"] >= 34, box["x"] + box["width"] <= 390) == (True, True)
    page.goto(f"{address}/replay/last")
    expect(page.get_by_role("button", name="Next ›")).to_be_in_viewport(ratio=1)


def test_saving_filters_takes_what_is_typed_and_not_yet_applied(page, small_copy):
    with served(small_copy) as address:
        page.goto(f"{address}/hands?site=pokerstars")
        page.locator(".filters > summary").click()
        page.fill("[name=position]", "BB")
        page.fill("[name=name]", "blind")
        page.get_by_role("button", name="Save").click()
        expect(page).to_have_url(f"{address}/hands?site=pokerstars&position=BB")
    assert small_copy.saved_filters().rows() == [("blind", "--site pokerstars --position BB")]

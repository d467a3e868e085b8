import json
import re

import numpy as np
import plotly.io
import polars as pl
import pytest
from playwright.sync_api import expect

from reports.figures import results
from tests.helpers import AWKWARD, CASH, SAMPLES, write


def opened(page, tmp_path, html):
    page.goto(write(tmp_path / "page.html", html).as_uri())
    return page


@pytest.mark.parametrize(
    "filters", [{}, {"session": "last"}, {"player": "Sardina"}, {"kind": "tournament"}], ids=str
)
@pytest.mark.slow
def test_a_report_draws_offline_with_labelled_axes_and_fits_a_phone(page, demo, tmp_path, filters):
    page.set_viewport_size({"width": 390, "height": 800})
    charts = opened(page, tmp_path, demo.report(**filters)).locator(".chart:visible")
    assert (
        charts.count()
        == page.locator(".chart:visible .xtitle").count()
        == page.locator(".chart:visible .ytitle").count()
        > 1
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.slow
def test_units_and_the_theme_can_be_switched(page, demo, tmp_path):
    opened(page, tmp_path, demo.report(kind="cash")).get_by_role(
        "button", name="bb", exact=True
    ).first.click()
    expect(page.locator(".chart:visible .ytitle").first).to_have_text("Won (bb)")
    colours = (
        "[getComputedStyle(document.body).backgroundColor, "
        "document.querySelector('.chart .xtitle:not([hidden] *)').style.fill]"
    )
    light = page.evaluate(colours)
    page.get_by_text("Light / dark").click()
    assert all(before != after for before, after in zip(light, page.evaluate(colours), strict=True))


@pytest.mark.slow
def test_awkward_names_stay_text_and_a_big_pot_opens_in_the_replayer(page, db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH.replace("Cobalt", AWKWARD).replace("Larch", AWKWARD)))
    db.note(AWKWARD, AWKWARD)
    for filters in ({"opponent": AWKWARD}, {"player": AWKWARD, "game": "holdem"}):
        opened(page, tmp_path, db.report(**filters)).locator("td [data-replay]").first.click()
        assert (
            AWKWARD in page.inner_text("main"),
            AWKWARD in page.inner_text(".felt"),
            page.locator("img").count(),
        ) == (True, True, 0)


def test_the_replayer_steps_through_a_hand(page, scenarios, tmp_path):
    opened(page, tmp_path, scenarios.replay("7000000003"))
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    assert (page.inner_text("[data-action]"), page.inner_text("[data-pot]")) == (
        "Flint calls $4",
        "Pot $15.50",
    )
    assert page.inner_text("[data-price]") == "Faced $4 to call: pot odds 2.9:1, needing 26% equity. MDF 65%."
    assert page.locator(".seat:not(.folded) .odds").all_inner_texts() == [
        "77% · overpair · 2 outs",
        "23% · top pair · 5 outs",
    ]
    page.get_by_label("Amounts in bb").check()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-action]")).to_have_text("The turn")
    page.get_by_role("button", name="End").click()
    assert "mucked · a pair of tens" in page.inner_text(".felt")
    assert "+16.8 bb" in page.inner_text(".felt")


def test_a_short_stack_is_priced_only_for_what_it_can_win(page, scenarios, tmp_path):
    opened(page, tmp_path, scenarios.replay("7000000004")).locator("[type=range]").fill("3")
    assert page.inner_text("[data-price]").startswith(
        "Faced $60 to call: pot odds 1.4:1, needing 42%"
    )  # 60 into 81.50


def test_hidden_names_are_not_in_the_file(scenarios):
    html = scenarios.replay("7000000003", hide_names=True)
    assert [word for word in ("Flint", "Amber", "7000000003", "Larch") if word in html] == []


@pytest.mark.slow
def test_every_sites_hands_can_be_reported(db):
    db.import_paths(*SAMPLES.glob("[!_]*/*scenarios*"))
    for (site,) in db.sql(
        "SELECT DISTINCT site FROM hands WHERE has_hero AND site IN ('bovada', 'phh', 'pokernow')"
    ).rows():
        assert "Biggest pots" in db.report(site=site)


def test_a_million_hands_are_thinned_without_losing_peaks():
    net = np.random.default_rng(0).normal(0, 10, 1_000_000)
    net[[123_457, 123_458]] = 90_000, -90_000
    figure = results.winnings(pl.DataFrame({"net": net, "adjusted_net": net, "showdown": net > 5}), "USD")
    drawn, total = figure["data"][-1]["y"], np.cumsum(net)
    assert (max(drawn), min(drawn), drawn[-1]) == pytest.approx(
        (total.max(), min(0, total.min()), total[-1]), abs=0.001
    )
    assert len(json.dumps(figure)) < 400_000


@pytest.mark.slow
def test_every_figure_is_sound_by_plotlys_own_schema(demo):
    pages = (
        demo.report(since="2025-09-22")
        + demo.report(kind="tournament", tournament="3900001")
        + demo.bankroll_page()
    )
    figures = re.findall(r'class="chart[^>]*><script type="application/json">(.*?)</script>', pages)
    assert len([plotly.io.from_json(each) for each in figures if "NaN" not in each]) == len(figures) > 12

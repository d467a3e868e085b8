import json
import re
from datetime import timedelta

import numpy as np
import plotly.io
import polars as pl
import pytest
from playwright.sync_api import expect

import tracker
from reports import rendering
from reports.blocks import Table, Text
from reports.figures import results
from tests.generator import tables
from tests.helpers import AWKWARD, CASH, SAMPLES, hands_text, write
from tests.tracker.web.visiting import words


def opened(page, tmp_path, html):
    page.goto(write(tmp_path / "page.html", html).as_uri())
    return page


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Of one table of cash games, and a tournament."""
    with tracker.open(tmp_path_factory.mktemp("reports")) as db:
        db.import_paths(*(SAMPLES / "pokerstars").glob("demo_20250902_[stL]*"))
        return {
            "all": db.report(),
            "opponent": db.report(player="Sardina"),
            "tournament": db.report(tournament="3900001"),
            "bankroll": db.bankroll_page(),
        }


@pytest.mark.parametrize("which", ["all", "opponent", "tournament"])
@pytest.mark.slow
def test_a_report_draws_offline_with_labelled_axes_and_fits_a_phone(page, reports, tmp_path, which):
    page.set_viewport_size({"width": 390, "height": 800})
    charts = opened(page, tmp_path, reports[which]).locator(".chart:visible")
    assert (
        charts.count()
        == page.locator(".chart:visible .xtitle").count()
        == page.locator(".chart:visible .ytitle").count()
        > 1
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    columns = "grids => grids.map(grid => getComputedStyle(grid).gridTemplateColumns.split(' ').length)"
    assert set(page.locator(".cells:not(.month):visible").evaluate_all(columns)) <= {13}


@pytest.mark.slow
def test_units_and_the_theme_can_be_switched(page, reports, tmp_path):
    opened(page, tmp_path, reports["all"]).get_by_role("button", name="bb", exact=True).first.click()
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


@pytest.mark.slow
def test_a_report_holds_no_balance_and_no_notes_unless_it_is_private(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH + "\n\n" + hands_text(50)))
    db.add_entry("deposit", "7777 USD", site="pokerstars", note="From the savings")
    for player in ("Hero", "Flint"):
        db.note(player, "Tilts easily")
    db.note_hand("7000000004", "Never again")

    def secrets(**given):
        page = db.report(game="holdem", **given).replace(rendering.asset("plotly.js"), "")
        return set(re.findall(r"your balance|7,[78]\d\d USD|savings|Tilts|Never again", page))

    assert secrets(player="Hero") == secrets(player="Flint") == set()
    assert secrets(player="Hero", private=True) >= {"Tilts", "your balance"}


@pytest.mark.slow
def test_the_main_play_is_reported_however_many_games_were_tried_since(db, tmp_path):
    later = [{"big_blind": 2000}, {"size": 9}, {"size": 2}, {"size": 4}]
    texts = [
        hands_text(20, day, start=tables.START + timedelta(days=day), **game)
        for day, game in enumerate(later, 1)
    ]
    db.import_paths(write(tmp_path / "a.txt", "".join([hands_text(25), *texts])))
    main = db.scopes().sort("hands")["label"][-1]
    assert (len(db.scopes()), f"{main} Net" in words(db.report())) == (5, True)


def test_a_column_with_nothing_in_it_is_left_out():
    table = Table(["Spot", ">EV lost", ">Times"], [["Limp", Text(""), 0], ["Call", None, 0]])
    assert words(rendering.drawn([table])) == "Spot Times Limp 0 Call 0"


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
def test_every_figure_is_sound_by_plotlys_own_schema(reports):
    pages = "".join(reports.values())
    figures = re.findall(r'class="chart[^>]*><script type="application/json">(.*?)</script>', pages)
    assert len([plotly.io.from_json(each) for each in figures if "NaN" not in each]) == len(figures) > 12

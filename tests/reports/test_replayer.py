"""One hand: in the replayer, and as text to share."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import CASH, write
from tests.parsers.sites.test_pokerstars import BLINDS, hand
from tests.reports.test_pages import opened

pytestmark = pytest.mark.slow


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


def test_each_pot_shows_what_it_paid_after_rake(page, scenarios, tmp_path):
    opened(page, tmp_path, scenarios.replay("7000000004")).keyboard.press("End")
    assert page.locator("[data-awards] p").all_inner_texts() == [
        "Main pot: Cobalt wins $59.50 with a pair of aces",
        "Side pot: Hero wins $79 with a pair of kings",
    ]


def test_a_decision_has_its_options_a_range_a_sentence_and_one_equity_needed(page, db, tmp_path):
    callers_view = CASH.replace("Dealt to Hero [Qs Qd]", "Dealt to Flint [Tc Jc]").split("\n\n\n\n")[2]
    db.import_paths(write(tmp_path / "a.txt", callers_view))
    call = db.review(everything=True).filter(action="call", street="river").row(0, named=True)
    opened(page, tmp_path, db.replay("7000000003"))
    page.locator(".streets button", has_text="Hero calls").last.click()
    assert page.inner_text("[data-verdict]") == f"{call['verdict']} {call['sentence']}"
    assert page.locator("[data-options] .bar").count() == len(call["options"])
    assert (page.inner_text("[data-options] b"), page.locator("[data-range] span").count()) == ("▸ call", 169)
    needed = re.findall(r"(\d+)% is needed|needing (\d+)%", page.inner_text(".story"))
    assert {"".join(each) for each in needed} == {f"{call['equity_needed']:.0f}"}


def test_shared_text_names_nobody_unless_asked_to(scenarios):
    names = ("Amber", "Basalt", "Cobalt", "Ember", "Flint", "Larch", "7000000004")
    assert [name for name in names if name in scenarios.share("7000000004")] == []
    assert "Cobalt wins 59.5 bb" in scenarios.share("7000000004", hide_names=False)


def test_shared_text_counts_a_cash_drop_into_the_pot(db, tmp_path):
    ending = "Ann: folds; Bob: checks; *** FLOP *** [2c 7d Jh]; Bob: checks; Cy: bets $2; Bob: folds"
    paid = "Uncalled bet ($2) returned to Cy; Cy collected $10 from pot; Total pot $10 | Rake $0"
    played = hand(f"Cash Drop to Pot : total $5; {BLINDS}; Cy: calls $2; {ending}; {paid}")
    db.import_paths(write(tmp_path / "a.txt", played))
    told = db.share(db.sql("SELECT hand_id FROM hands").item(), in_bb=False)
    assert re.findall(r"house adds \S+|Flop \S+|wins \S+", told) == [
        "house adds $5.00",
        "Flop ($10.00):",
        "wins $10.00",
    ]

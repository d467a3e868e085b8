"""Every site's samples tell the same hands; the JSON files hold values worked out from their text."""

import json
from functools import cache
from pathlib import Path

import pytest

from parsers.game.cards import each
from parsers.game.chips import UNIT
from parsers.game.hand import Hand
from parsers.sites.pokerstars_brands import BRANDS
from parsers.splitting import formats, starts
from tests.parsers.helpers import SAMPLES, SCENARIO_FILES, read_file, sample_id

SCENARIOS = {
    path.stem: json.loads(path.read_text()) for path in (Path(__file__).parent / "scenarios").glob("*.json")
}
SITES = sorted({format.site for format in formats().values()} - set(BRANDS))  # those have their own test


@cache
def hands_of(site):
    return [hand for path in SCENARIO_FILES if path.parent.name == site for hand in read_file(path)]


@pytest.mark.parametrize("scenario", sorted(SCENARIOS))
@pytest.mark.parametrize("site", SITES)
def test_scenario(site, scenario):
    want = SCENARIOS[scenario]
    untold = SAMPLES.parent / "tests/parsers/scenarios" / f"{site}.untold"
    skipped = dict(line.split(": ", 1) for line in untold.read_text().splitlines()) if untold.exists() else {}
    if scenario in skipped:
        pytest.skip(skipped[scenario])
    assert [hand for hand in hands_of(site) if not isinstance(hand, Hand)] == []
    told = [hand for hand in hands_of(site) if min(hand.players).stack == want["first_stack"] * UNIT]
    assert told, "no sample tells this scenario"
    for hand in told:
        players = sorted(hand.players)
        got = {
            "kind": hand.kind,
            "game": hand.game,
            "betting": hand.betting,
            "big_blind": hand.big_blind / UNIT,
            "board": hand.board,
            "pot": hand.pot / UNIT,
            "rake": hand.rake / UNIT,
            "positions": [player.position for player in players],
            "nets": [player.net / UNIT for player in players],
            "hero_seat": next((player.seat for player in players if player.is_hero), None),
            "mucked_seats": [p.seat for p in players if hand.pots and p.cards and not (p.folded or p.showed)],
        }
        checked = [field for field in got if f"{scenario}.{field}" not in skipped and field not in skipped]
        assert {field: got[field] for field in checked} == {field: want[field] for field in checked}
        held = {str(player.seat): sorted(each(player.cards or "")) for player in players}
        if f"{scenario}.cards" not in skipped:
            assert {seat: held[seat] for seat in want["cards"]} == {
                seat: sorted(each(cards)) for seat, cards in want["cards"].items()
            }


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("[!_]*/*.*")), ids=sample_id)
def test_exactly_one_site_recognises_each_sample(path):
    text = path.read_text("utf-8-sig")[:20_000]
    claims = {format.site for format in formats().values() if next(starts(text, format), None) is not None}
    assert claims == {path.parent.name}

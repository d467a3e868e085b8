import html
import re
from random import Random

import pytest

from tests.helpers import CASH, count, hands_text, write
from tests.tracker.web.visiting import client, words
from tracker.web import app, limited, menu

PAGES = [
    *(page for group in menu.GROUPS.values() for page in group),
    "/sessions/last",
    "/players?search=o&sort=vpip",
    "/player?player=Sardina",
    "/hands?did=cbet",
    "/replay/last",
    "/tournament?tournament=3900001",
    "/push-fold?stacks=6,9,4&payouts=65,35",
    "/study?street=flop&pool=true",
    "/progress?facing=raise&action=call",
]


def links(page, within):
    part = re.search(f"(?s){within}", page)[0]
    return {label: html.unescape(to) for to, label in re.findall(r'<a href="([^"]*)"[^>]*>([^<]*)', part)}


@pytest.mark.slow
def test_every_page_answers_on_an_empty_database(db):
    browser = client(db)
    statuses = {address: browser.get(address).status_code for address in PAGES}
    assert {address: status for address, status in statuses.items() if status != 200} == {"/replay/last": 404}


def test_the_first_page_answers_four_questions_under_a_short_menu(scenarios):
    page = client(scenarios).get("/?kind=cash&game=holdem").text
    asked = re.findall(r"<h[13]>([^<]*\?)</h", page)
    assert asked == ["How am I doing?", "Was it luck?", "What should I mend?", "Is my bankroll safe?"]
    assert len(links(page, '<nav class="menu".*?</nav>')) == 7


def test_the_games_that_are_chosen_on_a_listing_follow_the_menu(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(5) + hands_text(7, 1, big_blind=2000)))
    browser = client(db)
    offered = links(browser.get("/hands").text, '<details class="games">.*?</details>')
    page = browser.get(next(iter(offered.values()))).text
    assert (len(offered), "7 hands of cash USD" in words(page)) == (2, True)
    assert "Hands 7 " in words(browser.get(links(page, '<nav class="menu".*?</nav>')["Home"]).text)


def test_the_menu_carries_no_filter_that_would_hide_money(scenarios):
    def to_money(address):
        return links(client(scenarios).get(address).text, '<nav class="menu".*?</nav>')["Money"]

    address = to_money("/hands?kind=cash&since=2025-07-01&position=BB&player=Hero")
    assert address == "/money?later_kind=cash&later_since=2025-07-01&player=Hero"
    onward = links(client(scenarios).get(address).text, '<nav class="pages".*?</nav>')
    assert onward["Bankroll"] == "/bankroll?player=Hero&kind=cash&since=2025-07-01"
    assert to_money("/hands?player=Flint") == "/money"


@pytest.mark.slow
def test_a_stat_leads_to_its_hands(small):
    browser = client(small)
    page = browser.get("/player?kind=cash").text
    address, taken = re.search(r'href="([^"]*did=cbet)">(\d+)</a>', page).groups()
    assert (
        int(taken)
        == small.sql("SELECT count(*) FROM player_hands WHERE is_hero AND cbet AND kind = 'cash'").item()
    )
    assert re.search(rf"\b{taken} hands? of cash USD", words(browser.get(html.unescape(address)).text))


@pytest.mark.parametrize("address", ["/", "/hands", "/import"])
def test_damaged_settings_lead_to_the_page_that_mends_them(db, tmp_path, address):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    write(db.path / "config.toml", "[hud")
    answer = client(db).get(address)
    assert (answer.url.path, "not valid TOML" in answer.text) == ("/settings", True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.test"},
        {"Host": "127.0.0.1.evil.test"},
        {"Origin": "http://evil.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
    ids=str,
)
def test_foreign_requests_are_refused(db, headers):
    browser = client(db)
    assert (
        browser.get("/import", headers=headers).status_code
        == browser.post("/settings", data={"session_gap": "5"}, headers=headers).status_code
        == 403
    )
    assert db.settings.session_gap == 30


def test_changes_need_post_and_return_only_to_our_pages(small_copy):
    browser = client(small_copy)
    browser.get("/note?site=pokerstars&player=Sardina&note=x", follow_redirects=False)
    assert count(small_copy, "notes") == 0
    saved = browser.post(
        "/note",
        data={"site": "pokerstars", "player": "Sardina", "note": "x", "back": "//evil.test"},
        follow_redirects=False,
    )
    assert (saved.headers["location"], count(small_copy, "notes")) == ("/player?player=Sardina", 1)


def test_the_app_listens_on_loopback_only_and_names_a_taken_port():
    with app.listen(0) as first:
        assert first.getsockname()[0] == "127.0.0.1"
        with pytest.raises(app.TrackerError, match="--port"):
            app.listen(first.getsockname()[1])


@pytest.mark.parametrize(
    "address",
    [
        "/hands?since=soon",
        "/hands?page=x",
        "/players?sort=x",
        "/bankroll?risk=0",
        "/hud?layout=x",
        "/replay/x",
        "/static/..%2Fapp.py",
    ],
)
def test_a_bad_address_gets_a_message(small, address):
    assert client(small).get(address).status_code in (400, 404)


def test_bad_settings_change_nothing(db):
    response = client(db).post("/settings", data={"session_gap": "5", "hud.background": "red;}"})
    assert (
        response.status_code,
        "It must be a colour" in response.text,
        db.settings.session_gap,
    ) == (400, True, 30)


@pytest.mark.parametrize(
    ("query", "seconds", "said"),
    [
        ("FROM range(5000)", 60, "The first 1,000 rows"),
        ("SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 1", 1, "stopped after"),
        ("SELECT len(range(1000000000))", 60, "was stopped"),
        ("COPY hands TO 'data/x.csv'", 60, "read-only"),
    ],
)
@pytest.mark.slow
def test_the_sql_page_has_limits(small, monkeypatch, query, seconds, said):
    monkeypatch.setattr(limited, "SECONDS", seconds)
    assert said in client(small).get("/sql", params={"q": query}).text


@pytest.mark.slow
def test_a_walk_through_the_links_meets_no_error(small):
    browser, random = client(small), Random(0)
    waiting, seen = ["/study", "/study?street=flop", "/tournaments", "/players", "/money"], {}
    while waiting and len(seen) < 30:
        address = waiting.pop(random.randrange(len(waiting)) if len(seen) > 4 else 0)
        seen[address] = (response := browser.get(address)).status_code
        links = sorted(
            set(
                map(
                    html.unescape,
                    re.findall(r'href="(/(?!static|report|solve)[^"#]*)', response.text),
                )
            )
            - set(seen)
        )
        waiting += random.sample(links, min(4, len(links)))
    assert (len(seen), {address: status for address, status in seen.items() if status not in (200, 202)}) == (
        30,
        {},
    )

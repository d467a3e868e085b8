import html
import re
from random import Random

import pytest
from starlette.testclient import TestClient

from tests.helpers import count
from tracker.web import limited
from tracker.web import app

PAGES = [
    "/",
    "/sessions",
    "/sessions/last",
    "/players?search=o&sort=vpip",
    "/player?player=Sardina",
    "/hands?did=cbet",
    "/replay/last",
    "/tournaments",
    "/tournament?tournament=3900001",
    "/push-fold?stacks=6,9,4&payouts=65,35",
    "/study",
    "/study?street=river&pool=true",
    "/review?session=last",
    "/drill?session=last",
    "/money",
    "/stats",
    "/database",
    "/leaks?session=last",
    "/bankroll",
    "/problems",
    "/calculator",
    "/sql",
    "/settings",
    "/import",
    "/hud",
]


def client(db):
    return TestClient(app.create(db.path), base_url="http://127.0.0.1:8765")


@pytest.mark.parametrize("address", PAGES)
def test_every_page_answers_on_an_empty_database(db, address):
    response = client(db).get(address)
    assert (response.status_code, "Import" in response.text) == (404 if "replay" in address else 200, True)


def test_a_stat_leads_to_its_hands(demo):
    browser = client(demo)
    page = browser.get("/player?player=Sardina&kind=cash").text
    address, taken = re.search(r'href="([^"]*did=cbet)">(\d+)</a>/', page).groups()
    assert re.search(rf"\b{taken} hands? of cash USD", browser.get(html.unescape(address)).text)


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


def test_changes_need_post_and_return_only_to_our_pages(demo_copy):
    browser = client(demo_copy)
    assert [
        browser.get(address).status_code for address in ("/note", "/tag", "/delete-session", "/hud/reset-all")
    ] == [405] * 4
    saved = browser.post(
        "/note",
        data={"site": "pokerstars", "player": "Sardina", "note": "x", "back": "//evil.test"},
        follow_redirects=False,
    )
    assert (saved.headers["location"], count(demo_copy, "notes")) == ("/player?player=Sardina", 1)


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
def test_a_bad_address_gets_a_message(demo, address):
    assert client(demo).get(address).status_code in (400, 404)


def test_bad_settings_change_nothing(db):
    response = client(db).post("/settings", data={"session_gap": "5", "hud.background": "red;}"})
    assert (
        response.status_code,
        "It must be a colour" in response.text,
        db.settings.session_gap,
    ) == (400, True, 30)


@pytest.mark.parametrize(
    ("query", "seconds", "words"),
    [
        ("FROM range(5000)", 60, "The first 1,000 rows"),
        ("SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 1", 2, "stopped after"),
        ("SELECT len(range(1000000000))", 60, "was stopped"),
        ("COPY hands TO 'data/x.csv'", 60, "read-only"),
    ],
)
def test_the_sql_page_has_limits(demo, monkeypatch, query, seconds, words):
    monkeypatch.setattr(limited, "SECONDS", seconds)
    assert words in client(demo).get("/sql", params={"q": query}).text


@pytest.mark.slow
def test_a_walk_through_the_links_meets_no_error(demo):
    browser, random = client(demo), Random(0)
    waiting, seen = ["/study", "/study?street=flop", "/tournaments", "/players", "/money"], {}
    while waiting and len(seen) < 60:
        address = waiting.pop(random.randrange(len(waiting)) if len(seen) > 4 else 0)
        seen[address] = (response := browser.get(address)).status_code
        links = sorted(
            set(
                map(
                    html.unescape,
                    re.findall(r'href="(/(?!static|report|review|leaks|drill)[^"#]*)', response.text),
                )
            )
            - set(seen)
        )
        waiting += random.sample(links, min(4, len(links)))
    assert (len(seen), {address: status for address, status in seen.items() if status != 200}) == (60, {})

"""Who is let in, and what holds for every form."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from tests.helpers import CASH, count, eventually, serving, write
from tracker.web import app, launching
from tracker.web.safety import Access

ENTRY = {"kind": "deposit", "amount": "50 EUR"}


@pytest.fixture
def client(db):
    with TestClient(app.create(db.path), base_url="http://127.0.0.1", follow_redirects=False) as found:
        yield found


def ticket(client):
    return {"once": re.search(r'name="once" value="(\w+)"', client.get("/database").text)[1]}


def test_the_key_gets_a_cookie_that_outlasts_a_restart_and_suits_one_database(db):
    def started(access, cookies=None):
        return TestClient(app.create(db.path, access=access), base_url="http://127.0.0.1", cookies=cookies)

    first = started(Access("k1", "c1"))
    strangers = [first.get(path) for path in ("/sql", "/sql?key=é", "/sql?key=", "/static/app.js")]
    assert {each.status_code for each in (*strangers, first.post("/money/entry", data=ENTRY))} == {403}
    opened = first.get("/sql?key=k1")
    assert (opened.status_code, "=k1" in opened.text) == (200, False)
    assert "HttpOnly" in opened.headers["set-cookie"]
    other = started(Access("k2", "c2"), first.cookies)
    assert [other.get(path).status_code for path in ("/sql", "/sql?key=k2")] == [403, 200]
    assert started(Access("k3", "c1"), other.cookies).get("/sql").status_code == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's own folders private")
def test_the_address_is_kept_for_its_owner_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(launching, "user_cache_path", lambda *_, **__: tmp_path)
    with launching.instance(tmp_path / "db") as instance:
        instance.announce("http://127.0.0.1:1/?key=k")
        assert instance.cookie() == instance.cookie()
    secret = [tmp_path, *(path for path in tmp_path.iterdir() if path.suffix != ".lock")]
    assert [path.stat().st_mode & 0o077 for path in secret] == [0, 0, 0]


def test_a_form_sent_twice_acts_once(db, client):
    form = ticket(client) | ENTRY
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: client.post("/money/entry", data=form), range(4)))
    assert ({each.status_code for each in answers}, len(db.entries())) == ({303}, 1)
    client.post("/money/entry", data=form | {"amount": "60 EUR"})  # gone back to, and changed
    client.post("/money/entry", data=form | ticket(client))  # the same again, on purpose
    assert len(db.entries()) == 3


@pytest.mark.parametrize("padding", [0, 3_000_000])
def test_an_upload_sent_twice_is_imported_once(db, client, padding):
    files, form = [("files", ("a.txt", CASH)), ("files", ("b.bin", b"\1" * padding))], ticket(client)
    job = client.app.state.services.job
    with mock.patch.object(job, "import_dropped", wraps=job.import_dropped) as started:
        assert [client.post("/import/files", data=form, files=files).status_code for _ in "12"] == [303, 303]
    eventually(lambda: not job.running)
    assert (started.call_count, count(db)) == (1, 6)


@pytest.mark.slow
def test_no_address_of_a_form_is_a_dead_end(client):
    paths = {route.path for route in client.app.routes if "POST" in route.methods} - {"/settings"}
    assert client.get("/money/entry?site=wpn").headers["location"] == "/money?site=wpn"
    assert {client.get(path, follow_redirects=True).status_code for path in paths} == {200}


def test_damaged_settings_are_mended_in_the_app(db):
    db.configure({"session_gap": 45})
    write(db.path / "config.toml", "session_gap = 50\n[hud")
    with TestClient(app.create(db.path), base_url="http://127.0.0.1") as client:
        page = client.get("/settings").text
        assert ("not valid TOML" in page, "session_gap = 45" in page) == (True, True)
        assert client.post("/settings/mend", data={"text": "session_gap = 0"}).status_code == 400
        assert "Saved." in client.post("/settings/mend", data={"text": "session_gap = 50"}).text
    assert (db.settings.session_gap, (db.path / "config.damaged").read_text().endswith("[hud")) == (50, True)


@pytest.mark.slow
def test_forms_in_a_browser(db, browser, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    with serving(db.path, with_key=True) as opened, browser.new_page() as page:
        address = opened.partition("/?")[0]
        assert page.goto(f"{address}/money").status == 403
        page.goto(opened.replace("/?", "/sql?"))
        assert "key" not in page.url

        page.goto(f"{address}/money")
        new, first = (page.locator("form[method=post][action='/money/entry']").nth(n) for n in (0, 1))
        new.locator("[name=amount]").fill("50 EUR")
        new.get_by_role("button").dblclick(delay=30)
        expect(first).to_be_attached()
        page.wait_for_load_state()
        assert (len(db.entries()), new.locator("[name=amount]").input_value()) == (1, "")

        page.goto(f"{address}/money")
        first.evaluate("form => form.closest('details')?.setAttribute('open', '')")
        first.locator("[name=note]").fill("half typed")
        new.locator("[name=amount]").fill("100EUT")
        with page.expect_navigation():
            new.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_contain_text("not a currency")
        expect(first.locator("[name=note]")).to_have_value("half typed")
        expect(page).to_have_url(f"{address}/money")
        assert page.reload().status == 200

        page.goto(f"{address}/import")
        page.uncheck("[name=keep_watching]")
        page.fill("[name=paths]", "no such folder")
        with page.expect_navigation():
            page.get_by_role("button", name="Import", exact=True).click()
        expect(page.locator("[name=keep_watching]")).not_to_be_checked()

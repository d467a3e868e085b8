"""However a file was saved, cut or padded, every site gives the same hands."""

from functools import cache
from itertools import chain

import pytest

from parsers.game.hand import Hand
from parsers.reading import read_blocks
from parsers.splitting import detect
from parsers.text.formats import Context
from tests.parsers.helpers import SCENARIO_FILES, read_file, sample_id

pytestmark = pytest.mark.parametrize("path", SCENARIO_FILES, ids=sample_id)

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le without bom": lambda text: text.encode("utf-16-le"),
    "utf-16-be without bom": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "nul bytes": lambda text: b"\0\0" + text.replace("\n\n", "\n\0\n").encode() + b"\0" * 50,
    "no last newline": lambda text: text.rstrip().encode(),
    "more blank lines": lambda text: ("\n\n" + text.replace("\n\n", "\n\n\n\n") + "\n\n").encode(),
    "title above": lambda text: f"Hand history export, 8 hands\n\n{text}".encode(),
}
LOG_SAVED = {
    "no blank lines": lambda text: "\n".join(filter(None, text.split("\n"))).encode(),
    "numbered": lambda text: text.replace("\n\n\n", "\n\n*********** # 12 **************\n").encode(),
}
intact = cache(read_file)


def text_of(path):
    return path.read_text("utf-8-sig")


@pytest.mark.parametrize("form", [*SAVED, *LOG_SAVED])
def test_saved_another_way(path, form):
    if form in LOG_SAVED and detect(text_of(path)).split:
        pytest.skip("only for formats that are logs")
    if form.endswith("without bom") and "♠" in text_of(path):
        pytest.skip("chardet takes suit symbols for the other byte order; no room that prints them saves so")
    clean = intact(path)
    assert clean
    assert read_file(path, (SAVED | LOG_SAVED)[form](text_of(path))) == clean


def with_name(path, name):
    return text_of(path).replace("Cobalt", name).translate(str.maketrans("₮♠♥♦♣", "$shdc"))


@pytest.mark.parametrize(
    ("name", "code_page"), [("Zoë Müller", "cp1252"), ("Дмитрий", "cp1251"), ("Michał", "cp1250")]
)
def test_a_code_page(path, name, code_page):
    text = with_name(path, name)
    assert read_file(path, text.encode(code_page)) == read_file(path, text.encode())


def test_one_bad_byte_in_utf_8_costs_at_most_its_hand(path):
    data = with_name(path, "Jürgen").encode()
    clean, at = read_file(path, data), len(data) // 2
    damaged = read_file(path, data[:at] + b"\xe9" + data[at + 1 :])
    assert len([hand for hand in clean if hand not in damaged]) <= 1


@pytest.mark.parametrize(
    "name", ["Amber2", "Amber folds", "x.y [Ah]", "a: calls $5", "Seat 2", "(big) 7", "wins"]
)
def test_names_are_opaque(path, name):
    renamed = read_file(path, text_of(path).replace("Cobalt", name).encode())
    assert [type(hand) for hand in renamed] == [Hand] * len(renamed), renamed
    for before, after in zip(intact(path), renamed, strict=True):
        assert after.actions == before.actions
        assert after.players == [p._replace(name=p.name.replace("Cobalt", name)) for p in before.players]


def test_a_cut_file_keeps_its_whole_hands_and_invents_none(path, monkeypatch):
    read = cache(lambda pair: list(read_blocks([pair], Context(path.name))))  # whole hands come up again
    monkeypatch.setattr("parsers.reading.read_blocks", lambda pairs, _: chain.from_iterable(map(read, pairs)))
    data = path.read_bytes()
    whole = {hand.key: [player.net for player in hand.players] for hand in intact(path)}
    most = 0
    for size in [*range(0, len(data), 37), len(data) - 1]:
        hands = [hand for hand in read_file(path, data[:size]) if isinstance(hand, Hand)]
        for hand in hands:
            assert [player.net for player in hand.players] == whole.get(hand.key), size
        assert len(hands) >= most - 1, size
        most = max(most, len(hands))
    assert most >= len(whole) - 1

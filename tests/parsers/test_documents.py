"""Documents load exactly, and unsound ones are refused with a reason."""

from decimal import Decimal

import pytest

from parsers.game.errors import CutOffError, HandError
from parsers.game.limits import NESTING
from parsers.text.documents import load_json, load_toml, load_xml

NESTED = {
    "json arrays": (load_json, lambda n: "[" * n + "]" * n),
    "json objects": (load_json, lambda n: '{"a":' * n + "1" + "}" * n),
    "xml": (load_xml, lambda n: "<a>" * n + "</a>" * n),
    "toml arrays": (load_toml, lambda n: "a = " + "[" * n + "]" * n),
    "toml tables": (load_toml, lambda n: "a = " + "{a = " * n + "1" + "}" * n),
    "toml keys": (load_toml, lambda n: '"a".' * n + "a = 1"),
}


@pytest.mark.parametrize("kind", NESTED)
def test_depth_is_bounded(kind):
    load, nested = NESTED[kind]
    load(nested(NESTING))
    for depth in (NESTING + 1, 200_000):
        with pytest.raises(HandError, match="levels deep"):
            load(nested(depth))


def test_brackets_in_strings_and_comments_are_not_nesting():
    many = "[" * 100
    assert load_json(f'["\\"{many}"]') == [f'"{many}']
    text = f'# {many}\na = \'{many}\'\nb = """\n"{many}"""\nc = [{"1.5, " * 100}]'
    assert load_toml(text) == {"a": many, "b": f'"{many}', "c": [Decimal("1.5")] * 100}


def test_fractions_are_exact():
    assert load_json('{"a": 0.1}') == load_toml("a = 0.1") == {"a": Decimal("0.1")}


@pytest.mark.parametrize(
    "doctype",
    [
        "<!DOCTYPE a>",
        '<!DOCTYPE a [<!ENTITY x "xx"><!ENTITY y "&x;&x;">]>',
        '<!DOCTYPE a [<!ENTITY y SYSTEM "{}">]>',
        '<!DOCTYPE a SYSTEM "{}">',
    ],
)
def test_dtds_and_entities_are_refused(doctype, tmp_path):
    (tmp_path / "other").write_text("private")
    with pytest.raises(HandError, match="DTD or entities"):
        load_xml(doctype.format((tmp_path / "other").as_uri()) + "<a>&y;</a>")


def test_the_declared_encoding_of_decoded_xml_is_ignored():
    assert load_xml('\n<?xml version="1.0" encoding="windows-1251"?><a>Zoë &amp; €</a>').text == "Zoë & €"


@pytest.mark.parametrize(
    ("load", "cut", "unsound"),
    [
        (load_json, '{"a": ["b', '{"a" 1}'),
        (load_xml, '<a><b c="', "<a></b>"),
        (load_toml, "a = [1,\n", "a b\nc = 1"),
    ],
)
def test_cut_text_is_told_from_unsound_text(load, cut, unsound):
    with pytest.raises(CutOffError):
        load(cut)
    with pytest.raises(HandError, match="not sound"):
        load(unsound)

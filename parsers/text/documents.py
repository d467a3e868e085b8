"""JSON, XML and TOML from files that nobody vouches for."""

import json
import re
import tomllib
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError

_TOO_DEEP = f"the text is nested more than {limits.NESTING} levels deep"
# A string may run to the end of the text, so that an unclosed one is passed over once.
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{}]', re.S)
_TOML_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+|[\[\]{}.,=\n]",
    re.S,
)
_XML_STOPS_EARLY = frozenset({3, 5, 6, 20})  # expat's codes for input that ends inside something


def json_end(text: str) -> int:
    """Where the first object or array closes.

    >>> json_end('{"a": "}"}, and more')
    10
    """
    depth = 0
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in "[{":
            depth += 1
            if depth > limits.NESTING:
                raise HandError(_TOO_DEEP)
        elif token[0] in "]}":
            depth -= 1
            if depth <= 0:
                return token.end()
    if depth:
        raise CutOffError("the text is cut off before its end")
    return len(text)


def load_json(text: str) -> Any:
    """One JSON value. Fractions are read as `Decimal`, so that amounts stay exact."""
    json_end(text)
    try:
        return json.loads(text, parse_float=Decimal, strict=False)
    except (ValueError, ArithmeticError) as error:
        raise HandError(f"the text is not sound JSON ({str(error)[:80]})") from None


class _ShallowTree(TreeBuilder):
    depth = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise HandError(_TOO_DEEP)
        return super().start(tag, attributes)

    def end(self, tag: Any, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def load_xml(text: str) -> Element:
    """One XML element. A DTD is refused, and with it every entity and outside reference."""
    parser = DefusedXMLParser(target=_ShallowTree(), forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise HandError("the XML declares a DTD or entities, which hand histories never do") from None
    except ParseError as error:
        if error.code in _XML_STOPS_EARLY:
            raise CutOffError("the text is cut off before its end") from None
        raise HandError(f"the text is not sound XML ({error})") from None
    return root


def load_toml(text: str) -> dict[str, Any]:
    """One TOML document, with fractions as `Decimal`."""
    depth = dots = 0
    for token in _TOML_TOKEN.findall(text):
        if token == ".":
            dots += 1  # each part of a dotted key is a level too
        elif token[0] not in "\"'":
            depth, dots = max(0, depth + (token in "[{") - (token in "]}")), 0
        if depth + dots > limits.NESTING:
            raise HandError(_TOO_DEEP)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError) as error:
        if depth or "end of document" in str(error):
            raise CutOffError("the text is cut off before its end") from None
        raise HandError(f"the text is not sound TOML ({str(error)[:80]})") from None

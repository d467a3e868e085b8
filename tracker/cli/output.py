"""The one writer of JSON and CSV, and of messages. Data goes to stdout, and everything else to stderr."""

import csv
import json
import math
import sys
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from typing import Any

from tracker.text import for_spreadsheet, for_terminal

Row = dict[str, Any]


def _is_key(name: str, value: Any) -> bool:
    """It has 63 bits, which JavaScript and spreadsheets would round to another hand's."""
    return name == "hand_key" and isinstance(value, int)


def plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, dict):
        return {key: str(item) if _is_key(key, item) else plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def write(data: Row | Sequence[Row], format: str, columns: Sequence[str] = ()) -> None:
    rows = [data] if isinstance(data, dict) else data
    if format == "json":
        objects = ",\n ".join(json.dumps(plain(row), default=str) for row in rows)
        print(objects if isinstance(data, dict) else f"[{objects}]")
        return
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_cell, columns or rows[0]))
    writer.writerows([_cell(value, name) for name, value in row.items()] for row in rows)


def _cell(value: Any, name: str = "") -> Any:
    if _is_key(name, value):
        return f"{str(value)[:-9]}_{str(value)[-9:]}".lstrip("_")
    if isinstance(value, str):
        return for_spreadsheet(for_terminal(value))
    if isinstance(value, bool | dict | list | tuple):
        return json.dumps(plain(value), default=str)
    return plain(value)

"""The columns of the stored tables that hold what was read. Derived tables take theirs from `sql/facts`."""

SQL_TYPES = {
    "text": "VARCHAR",
    "money": "DECIMAL(18, 4)",
    "flag": "BOOLEAN",
    "int": "INTEGER",
    "key": "BIGINT",
    "crc": "UINTEGER",
    "time": "TIMESTAMPTZ",
}


def _columns(columns: str) -> dict[str, str]:
    """From `name:type` words; a bare name is text."""
    words = (f"{word}:text".split(":") for word in f"hand_key:key {columns}".split())
    return {name: kind for name, kind, *_ in words}


_TEXTS = """kind format source_file line:int preamble text knows:crc read_key:key code_page guessed_code_page
    checksum:crc"""
# Every table is keyed by `hand_key`. For a summary or a problem it is a digest of its own.
COLUMNS = {
    "texts": _columns(_TEXTS),
    "bin": _columns(f"{_TEXTS} deletion"),
    "summaries": _columns(
        """site tournament_id name player started_at:time currency buy_in:money fee:money re_entries:int
        rebuy_cost:money entrants:int place:int prize:money ticket:money bounties:money of_one_entry:flag
        imported_at:time prize_pool:money prizes speed format bounty_buy_in:money bounties_in_prize:flag
        own_clock:flag"""
    ),
    "problems": _columns("status site source_file line:int hand_id reason cut_off:flag"),
}

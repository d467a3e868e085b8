"""The one schema of the Parquet files. Changing it needs a new format version and a migration."""

import pyarrow as pa

from tracker.definitions import stats

_TYPES = {
    "text": pa.string(), "money": pa.decimal128(18, 4), "flag": pa.bool_(), "small": pa.int16(),
    "int": pa.int32(), "key": pa.int64(), "real": pa.float64(), "time": pa.timestamp("us", "UTC"),
}  # fmt: skip


def _schema(columns: str) -> pa.Schema:
    """From `name:type` words; a bare name is text."""
    pairs = (f"{word}:text".split(":")[:2] for word in f"hand_key:key {columns}".split())
    return pa.schema([(name, _TYPES[kind]) for name, kind in pairs])


_HAND = """site hand_id played_at:time kind game betting currency small_blind:money big_blind:money
    max_seats:small players:small tournament_id pot_type pot:money board has_hero:flag"""
HAND_COLUMNS = _schema(_HAND).names  # repeated for each player, so that few queries need a join

# Every table is keyed by `hand_key`. For a summary or a problem it is the key of its text.
SCHEMAS = {
    "hands": _schema(
        f"""{_HAND} ante:money table_name other_boards rake:money house_money:money side_deal:flag
        showdown:flag hero source_file tournament_name buy_in_currency buy_in:money fee:money entrants:int
        finished:flag place:int prize:money ticket:money bounties:money rebuy_cost:money"""
    ),
    "player_hands": _schema(
        f"""{_HAND} player seat:int is_hero:flag is_anonymous:flag position position_group left_table:flag
        stack:money effective_stack_bb:real cards starting_hand cards_always_known:flag mucked:flag made_hand
        all_in all_in_equity:real posted:money put_in:money won:money net:money adjusted_net:money
        saw_flop:flag bets_raises:small calls:small folds:small m:real flop_bet_faced:real
        flop_pot_faced:money turn_bet_faced:real turn_pot_faced:money river_bet_faced:real
        river_pot_faced:money
        {" ".join(f"{name}:flag" for name in stats())}"""
    ),
    "actions": _schema(
        """step:small street player action amount:money to_call:money pot_before:money all_in:flag
        raises_before:small players_left:small"""
    ),
    "summaries": _schema(
        """site tournament_id name player started_at:time currency buy_in:money fee:money re_entries:int
        rebuy_cost:money entrants:int place:int prize:money ticket:money bounties:money of_one_entry:flag
        imported_at:time"""
    ),
    "problems": _schema("status site source_file line:int hand_id reason cut_off:flag"),
    "texts": _schema("format source_file line:int preamble text"),
}

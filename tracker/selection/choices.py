"""What a form offers for each filter: its fixed choices, or what the database holds."""

from tracker.selection.options import OPTIONS
from tracker.selection.population import Population

_MOST = 30
_FROM_HANDS = ("player", "scope", "site", "currency", "stakes", "table_size", "tag")


def offered(population: Population) -> dict[str, list[str]]:
    """Whatever its filters are."""
    everything = population.all_play()
    rows = everything.remembered("offered").rows()
    found = {name: list(option.choices) for name, option in OPTIONS.items()}
    found |= {name: list(population.snapshot.stats) for name in ("did", "passed", "chance")}
    found |= {name: [value for of, value in rows if of == name][:_MOST] for name in _FROM_HANDS}
    if ("kind", "tournament") in rows:
        found["buy_in"] = everything.remembered("buy_ins")["buy_in"].to_list()[:_MOST]
    return found | {"saved": list(population.snapshot.records("filter"))}

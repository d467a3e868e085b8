"""Write the demo's month of play: `python -m tests.generator.demo`."""

import random as randomness
from datetime import timedelta
from pathlib import Path

from tests.generator import layouts, tables
from tests.generator.players import STYLES

SEED = 8
SAMPLES = Path(__file__).parents[2] / "sample_histories"
_REGULARS = {
    "QuietHeron": "rock",
    "granite_77": "rock",
    "CallMeMaybe9": "station",
    "RiverOtter": "fish",
    "Sardina": "fish",
    "TiltWhirl": "maniac",
    "m0nsoon": "solid",
    "Kestrel": "solid",
    "NightBus": "regular",
    "pine.needle": "regular",
}
_TABLES = ("Larch", "Rowan II", "Alder", "Juniper IV")


def files(seed=SEED):
    """Each file's text, by its path under the samples."""
    random, found = randomness.Random(seed), {}
    opponents = [(name, STYLES[style]) for name, style in _REGULARS.items()]
    for number, day in enumerate(sorted(random.sample(range(30), 13))):
        start = tables.START + timedelta(days=day, minutes=random.randint(0, 150))
        name, site = f"demo_{start:%Y%m%d}", "ggpoker" if number in (3, 8) else "pokerstars"
        met = (
            opponents
            if site == "pokerstars"
            else [(f"{random.getrandbits(32):08x}", style) for _, style in opponents]
        )
        for offset in range(2):
            table = (
                f"NLHGold{number + offset}"
                if site == "ggpoker"
                else _TABLES[(number + offset) % len(_TABLES)]
            )
            first_id = 260_000_000_000 + 10_000 * day + 1000 * offset
            deals = tables.cash_table(
                random.random(),
                opponents=met,
                start=start + timedelta(seconds=7 * offset),
                first_id=first_id,
                table=table,
            )
            hands = [getattr(layouts, site)(next(deals)) for _ in range(random.randint(55, 105))]
            found[f"{site}/{name}_{table.replace(' ', '_')}.txt"] = "".join(
                hands[::-1] if site == "ggpoker" else hands
            )
        if number % 3 == 0:
            hands, summary = tables.sit_and_go(
                random.random(), 3_900_000 + day, start - timedelta(hours=4), opponents
            )
            found |= {f"pokerstars/{name}_tournament.txt": hands, f"pokerstars/{name}_summary.txt": summary}
    return found


if __name__ == "__main__":
    for old in SAMPLES.glob("*/demo_*"):
        old.unlink()
    for path, text in files().items():
        (SAMPLES / path).write_bytes(text.encode())

"""Small sets of hands for the store's tests."""

from tests.helpers import SAMPLES, hands_text, write

# Of the demo: a table at each of two rooms, on two days, and a tournament.
TWO_DAYS = [
    *SAMPLES.glob("*/demo_20250907_[st]*"),
    SAMPLES / "ggpoker/demo_20250907_NLHGold3.txt",
    SAMPLES / "pokerstars/demo_20250912_Rowan_II.txt",
]


def quiet_hands(hands, seed):
    """Without all-ins, so that a process started for one step need not load the odds engine."""
    return "".join(
        hand + "\n\n\n\n" for hand in hands_text(hands, seed).split("\n\n\n\n")[:-1] if "all-in" not in hand
    )


def add(db, tmp_path, hands, seed):
    """From a file that is then gone."""
    db.import_paths(path := write(tmp_path / f"{seed}.txt", hands_text(hands, seed)))
    path.unlink()

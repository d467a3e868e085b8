"""Remove hands for good. Their keys are kept, so that no import brings them back unasked."""

import numpy as np

from tracker.errors import UsageError
from tracker.queries.selection import Selection
from tracker.store.keys import Keys
from tracker.store.writer import Writer

# A summary goes with its tournament's last hand.
_SUMMARIES = """
SELECT hand_key FROM stored.summaries SEMI JOIN (
    SELECT site, tournament_id FROM hands WHERE tournament_id IS NOT NULL
    GROUP BY ALL HAVING bool_and(hand_key IN (SELECT hand_key FROM selected))
) USING (site, tournament_id)
"""
_WITHOUT_HANDS = """
SELECT hand_key FROM stored.summaries
SEMI JOIN (FROM selected_tournaments WHERE hands = 0) USING (site, tournament_id)
"""


def doomed(selection: Selection) -> tuple[Keys, Keys]:
    """The keys of the selected hands, and of the summaries that would go with them."""
    if not selection.filter.pairs():
        raise UsageError(
            "Say what to delete, such as --session 12. To remove everything, delete the database folder."
        )
    hands, *summaries = (
        selection.query(sql)["hand_key"].to_numpy()
        for sql in ("SELECT DISTINCT hand_key FROM selected", _SUMMARIES, _WITHOUT_HANDS)
    )
    return hands, np.unique(np.concatenate(summaries))


def delete(writer: Writer, *groups: Keys) -> None:
    unwanted = np.concatenate(groups)
    writer.commit(*writer.without(unwanted), deleted=unwanted.tolist())

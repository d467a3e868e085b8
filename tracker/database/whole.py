"""`Database`, put together from a class for each job."""

from tracker.database.asking import Asking
from tracker.database.entries import Entries
from tracker.database.notes import Notes
from tracker.database.pages import Pages
from tracker.database.saved import Saved
from tracker.database.upkeep import Upkeep


class Database(Asking, Pages, Notes, Entries, Saved, Upkeep):
    """A folder of hands. Each call sees the latest commit."""

"""The Python API. The commands and the web app are thin layers over it."""

from functools import cached_property
from typing import TYPE_CHECKING

from tracker.api.money import Accounts
from tracker.api.notes import Notes
from tracker.api.results import Results
from tracker.api.study import Study
from tracker.api.upkeep import Upkeep

if TYPE_CHECKING:
    from tracker.api.pages import Pages


class Database(Results, Study, Accounts, Notes, Upkeep):
    """A database folder. Each call sees the latest commit. `**filters` are the commands' filters."""

    @cached_property
    def pages(self) -> "Pages":
        """What each page of the app shows."""
        from tracker.api.pages import Pages

        return Pages(self.select)

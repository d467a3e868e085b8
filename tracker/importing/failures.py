"""What to tell the user when work on a thread fails, where no command is there to raise it."""

import traceback

from tracker import notices
from tracker.errors import TrackerError


def explained(error: Exception) -> str:
    """A fault of ours also leaves its traceback on stderr."""
    if isinstance(error, TrackerError | OSError):
        return str(error)
    notices.say("".join(traceback.format_exception(error)), wrap=False)
    return f"The tracker met a fault of its own ({type(error).__name__}: {error}). Nothing stored was lost."

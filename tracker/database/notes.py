"""What the user types about players and hands."""

from tracker.database.reading import ReadableDatabase
from tracker.errors import TrackerError, UsageError, one_of
from tracker.selection import one_hand
from tracker.store import annotations

_AT_ONE_TABLE = """
    SELECT list(player) FROM player_hands
    SEMI JOIN (SELECT unnest($1) AS site, unnest($2) AS player) USING (site, player)
    GROUP BY hand_key HAVING count(*) > 1 LIMIT 1
"""


def checked_note(text: str) -> str:
    if len(text) > annotations.LONGEST_NOTE:
        raise UsageError(f"A note can have {annotations.LONGEST_NOTE:,} characters at most.")
    return text


class Notes(ReadableDatabase):
    def note(
        self, player: str, text: str | None = None, *, colour: str | None = None, site: str | None = None
    ) -> None:
        """None leaves the text or colour as it is, and empty text clears it."""
        names = self._names(player, site)
        if len(names) > 1:
            raise UsageError(
                f"{player} plays on {' and '.join(room for room, _ in names)}. Say which with --site."
            )
        annotations.set_note(self.path, *names[0], text, colour)

    def tag(self, hand_id: str | int, *tags: str, remove: bool = False, site: str | None = None) -> None:
        annotations.set_tags(self.path, one_hand.find(self.select(), hand_id, site), tags, remove=remove)

    def note_hand(self, hand_id: str | int, text: str, *, site: str | None = None) -> None:
        """Empty text clears it."""
        key = one_hand.find(self.select(), hand_id, site)
        annotations.set_record(self.path, "hand_note", str(key), checked_note(text) or None)

    def alias(self, alias: str, *players: str) -> None:
        """Join screen names, each `name` or `site:name`, as one person. Without names, remove the alias."""
        known = self.sql("FROM aliases")
        if not players:
            annotations.remove_alias(self.path, one_of(alias, known["alias"], "alias"))
            return
        sites = set(self.sql("SELECT DISTINCT site FROM hands")["site"])
        names = []
        for typed in players:
            site, colon, name = typed.partition(":")
            names += self._names(name, site) if colon and site in sites else self._names(typed, None)
        joined = {*names, *known.filter(alias=alias.strip()).select("site", "player").rows()}
        rooms, people = zip(*joined, strict=True)
        if met := self.select().source.rows(_AT_ONE_TABLE, rooms, people):
            raise UsageError(
                f"{' and '.join(sorted(met[0][0]))} were dealt into the same hand, so they are not one person. "
                "An alias would count that hand twice."
            )
        annotations.set_alias(self.path, alias, names)

    def _names(self, player: str, site: str | None) -> list[tuple[str, str]]:
        rows = self.select({"player": player, "site": site}).run("players").select("site", "player").rows()
        if not rows:
            raise TrackerError(
                f"There is no named player {player!r}{f' on {site}' if site else ''}. "
                "`tracker stats --all` lists everyone."
            )
        return [row for row in rows if row[1] == player] or rows

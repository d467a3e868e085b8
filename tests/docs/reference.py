"""The docs' reference tables, made from the code: `python -m tests.docs.reference` rewrites them."""

import re
from collections import defaultdict
from functools import cache

from typer.main import get_command

from tests.helpers import ROOT
from tracker import cli, definitions
from tracker.database.whole import Database
from tracker.selection.options import OPTIONS

DOCS = ROOT / "docs"
_GENERATED = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_SHARED = {"--db", "--format", "--limit", "--show-sql"}


def _table(headers, rows):
    lines = [f"| {' | '.join(cell.replace('|', ' or ') for cell in row)} |" for row in (headers, *rows)]
    return "\n".join([lines[0], "|---" * len(headers) + "|", *lines[1:]]) + "\n"


@cache
def _tracker():
    return get_command(cli.build())


def every_command(group=None, prefix=""):
    for name, command in (group or _tracker()).commands.items():
        if hasattr(command, "commands"):
            if command.invoke_without_command:
                yield name, command
            yield from every_command(command, f"{name} ")
        else:
            yield prefix + name, command


def commands():
    rows = []
    for name, command in sorted(every_command()):
        filtered = any("--show-sql" in each.opts for each in command.params)
        shared = _SHARED | ({option.flag for option in OPTIONS.values()} if filtered else set())
        arguments = [each for each in command.params if not each.opts[0].startswith("-")]
        options = [
            flag
            for each in command.params
            if each not in arguments and not each.hidden
            for flag in (each.opts[0], *each.secondary_opts)
        ]
        words = [each.metavar + "..." * (each.nargs != 1) for each in arguments]
        usage = [word if each.required else f"[{word}]" for word, each in zip(words, arguments, strict=True)]
        own = " ".join(f"`{option}`" for option in options if option not in shared)
        rows.append((f"`{' '.join([name, *usage])}`" + " *" * filtered, command.help, own))
    return _table(("Command", "Does", "Its own options"), rows)


def filters():
    rows = [(f"`{option.flag}`", option.help) for option in OPTIONS.values() if option.group]
    return _table(("Filter", "Takes"), rows)


def stats():
    rows = [
        (f"`{s.name}`", s.label, s.taken_in_words, s.chance_in_words) for s in definitions.stats().values()
    ]
    return _table(("Column", "Label", "Taken", "Chance"), rows)


def schema():
    columns, parts, described_in = Database(DOCS / "no database").schema(), [], {}
    of_stats = {
        "player_hands": ("each [stat](stats.md#rates)", "NULL without a chance, else whether it was taken."),
        "player_stats": ("each [stat](stats.md#rates), and its `_chances`", "A percentage, and its sample."),
    }
    for table, grain in definitions.tables().items():
        rows, shared = [], defaultdict(list)
        for _, column, _, meaning in columns.filter(table=table).rows():
            if table in of_stats and column.removesuffix("_chances") in definitions.stats():
                continue
            first = described_in.setdefault((column, meaning), table)
            if first == table:
                rows.append((f"`{column}`", meaning))
            else:
                shared[first].append(f"`{column}`")
        rows += [of_stats[table]] if table in of_stats else []
        rows += [(", ".join(names), f"As in [{first}](#{first}).") for first, names in shared.items()]
        parts.append(f"## {table}\n\n{grain}\n\n{_table(('Column', 'Meaning'), rows)}")
    return "\n".join(parts)


def refreshed(text):
    makers = {make.__name__: make for make in (commands, filters, stats, schema)}
    return _GENERATED.sub(lambda found: found[1] + makers[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8", newline="\n")

"""From a hand's last byte to the HUD page, with twelve tables writing. `benchmarks.scaling` runs it."""

import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from benchmarks import data
from tests.generator import layouts

TABLES, ROUNDS = 12, 3
_POLL_SECONDS = 0.12  # as the page does


def measure(db):
    """The median, in seconds. The tables take turns, each writing as soon as the last hand has shown."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--db", db, "--port", "0", "--watch", folder, "--no-open"]
        command = [sys.executable, "-m", "tracker", "serve", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stderr.readline())[0]
                urllib.request.install_opener(urllib.request.build_opener(urllib.request.HTTPCookieProcessor))
                urllib.request.urlopen(address).close()  # its key gets the cookie
                address = address.partition("/?")[0]
                deals = [data.table(6_000, table=f"Table{n}", offset=n) for n in range(TABLES)]
                delays = [
                    _delay(address, Path(folder, f"{n}.txt"), next(deals[n]))
                    for _ in range(1 + ROUNDS)
                    for n in range(TABLES)
                ]
            finally:
                server.terminate()
    print(f"  HUD: slowest of {TABLES * ROUNDS} hands {max(delays[TABLES:]):.2f} s")
    return statistics.median(delays[TABLES:])  # the first round opens the tables


def _delay(address, path, deal):
    with path.open("a") as file:
        file.write(layouts.pokerstars(deal))
    started, version = time.perf_counter(), ""
    while time.perf_counter() - started < 60:
        with urllib.request.urlopen(f"{address}/hud/tables?version={version}") as response:
            page = response.read().decode()
        if f'data-hand="{deal.id}"' in page:
            return time.perf_counter() - started
        version = found[1] if (found := re.search('data-version="(.*?)"', page)) else version
        time.sleep(_POLL_SECONDS)
    raise SystemExit("The HUD did not show a hand within a minute.")

"""A damaged hand is rejected or has its true money, and costs no other hand."""

import pytest

from tests.parsers import damage
from tests.parsers.helpers import SCENARIO_FILES, sample_id

JSON_LINES = 100  # these files are long, and their lines much alike


@pytest.mark.parametrize("path", SCENARIO_FILES, ids=sample_id)
@pytest.mark.slow
def test_each_kind_of_line_dropped_doubled_and_cut(path):
    most = JSON_LINES if path.suffix in (".json", ".ohh") else None
    assert list(damage.faults(path, most=most)) == []

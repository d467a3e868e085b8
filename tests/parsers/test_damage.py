"""A damaged hand is rejected or has its true money, and costs no other hand."""

import pytest

from tests.parsers import damage
from tests.parsers.helpers import SCENARIO_FILES, sample_id


@pytest.mark.parametrize("path", SCENARIO_FILES, ids=sample_id)
def test_each_line_dropped_doubled_and_cut(path):
    assert list(damage.faults(path)) == []

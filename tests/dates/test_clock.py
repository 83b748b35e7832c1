from datetime import UTC, date, datetime

import pytest

from fr_trajet.dates import read_now
from fr_trajet.errors import TrajetError


@pytest.mark.parametrize(
    "now",
    ["2026-07-01T08:00", "2026-07-01 06:00Z", "01/07/2026 08:00", "1/7/2026 8h", datetime(2026, 7, 1, 6, tzinfo=UTC)],
)
def test_now_is_read_in_paris(now):
    assert read_now(now).isoformat() == "2026-07-01T08:00:00+02:00"


@pytest.mark.parametrize(
    "now", ["", "demain", "0001-01-01T00:00", "9999-12-31T23:59Z", "31/04/2026", 3, date(2026, 7, 1)]
)
def test_what_is_no_time_is_refused(now):
    with pytest.raises(TrajetError, match="is no time"):
        read_now(now)

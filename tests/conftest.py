import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["PROOFAUDIT_STRICT"] = "1"  # a fault in a search fails the test, where a user would only lose an answer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

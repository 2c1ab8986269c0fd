import pytest

pytest.register_assert_rewrite("tests.games.mib2.cities")

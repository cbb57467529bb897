import pytest

pytest.register_assert_rewrite(
    "tests.engine.audit",
    "tests.engine.cards",
    "tests.engine.ledger",
    "tests.engine.legality",
    "tests.engine.positions",
)

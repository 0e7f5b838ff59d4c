from tests.contributions.conftest import author, broken_scorer, host, item, sent

__all__ = ["author", "broken_scorer", "host", "item", "sent"]

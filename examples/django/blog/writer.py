from contributions.testing import DRAFT


def write(prompt):
    """Where a real site would call its model."""
    return {"title": "A village in the valley", "body": DRAFT}

import re

import pytest

from tests.support.library import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


@pytest.mark.parametrize("name", ["README.md", "docs/scoring.md", "docs/harness.md"])
def test_the_librarys_examples_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / name).read_text("utf-8"), re.DOTALL)
    exec(example, {})


def test_the_integration_guides_code_is_the_examples():
    guide = (ROOT / "docs" / "integration.md").read_text()
    blocks = re.findall(r"```(?:python|django)\n\{?# (\S+).*\n((?s:.*?))```", guide)
    assert len(blocks) == len(re.findall("```(?:python|django)", guide)) > 0
    for name, code in blocks:
        source = iter(
            map(str.strip, (ROOT / "examples" / "django" / name).read_text().splitlines())
        )
        for line in filter(None, map(str.strip, code.splitlines())):
            assert line in source, name

import pytest

from tests.support.processes import program, run
from tests.support.servers import new_database
from tests.support.site import Site

# Which fields a text may have depends on its item, which no schema can say.
CONFIGURATION = """
[[operations]]
include-path-regex = "/items/.+/(drafts|checks|meter|publish)$"
checks.positive_data_acceptance.enabled = false
"""


@pytest.mark.servers
def test_the_api_keeps_to_its_openapi_document(tmp_path, postgres):
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    site = Site(tmp_path, database_url=new_database(postgres))
    site.manage("migrate")
    with site.web() as web:
        run(
            *(program("schemathesis"), "run", f"{web.url}/gate/api/openapi.json"),
            f"--header=Authorization: Bearer {site.api_key}",
            *("--max-examples=8", "--seed=1", "--suppress-health-check=all"),
            "--phases=coverage,fuzzing",
            cwd=tmp_path,
            env=site.env | {"no_proxy": "*"},
        )

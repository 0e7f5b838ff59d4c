PYTHON ?= python3
UV := .tools/bin/uv

.PHONY: demo test lint lock

demo: .venv/.ready
	.venv/bin/publish-gate demo $(ARGS)

test: .venv/.ready
	.venv/bin/pytest $(ARGS)

lint: .venv/.ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

lock: | $(UV)
	$(UV) pip compile pyproject.toml --all-extras --group dev --universal --generate-hashes \
		--python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.lock

.venv/.ready: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python .tools/bin/python .venv
	$(UV) pip install --quiet --python .venv --compile-bytecode --require-hashes -r requirements.lock
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	.venv/bin/python -m compileall -q gate contributions
	touch $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

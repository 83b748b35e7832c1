#!/usr/bin/env bash
# Install the lowest version of each dependency that pyproject.toml admits, and run the tests with them.
# Usage: scripts/test_lowest.sh [EXTRAS] [PYTEST OPTION]...
set -euo pipefail
cd "$(dirname "$0")/.."

extras="${1:-files,serve,train}"
environment="$(mktemp -d)"
trap 'rm -rf "$environment"' EXIT
python3 -m venv "$environment"
. "$environment/bin/activate"

python - "$extras" >"$environment/lowest.txt" <<'PYTHON'
import re, sys, tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
extras = [each for name in sys.argv[1].split(",") for each in project["optional-dependencies"][name]]
for requirement in project["dependencies"] + extras:
    if floor := re.match(r"([\w-]+)[^>]*>=([\d.]+)", requirement):
        print(f"{floor[1]}=={floor[2]}")
PYTHON
pip install -q -c "$environment/lowest.txt" -e ".[$extras,test]"
pytest "${@:2}"

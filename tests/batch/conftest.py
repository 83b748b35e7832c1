import json

import pytest
from typer.testing import CliRunner

from fr_trajet.cli import app
from fr_trajet.components import loading


@pytest.fixture(scope="session")
def batch(command_nlp):
    """Run `trajet batch` in this process, on bytes or text. The result's `rows` are its lines of JSON."""

    def run(data, *arguments, file="-"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(loading, "load", lambda: command_nlp)
            command = ["batch", str(file), "--now", "2026-02-10T09:30", *map(str, arguments)]
            result = CliRunner().invoke(app, command, input=data, catch_exceptions=False)
        result.rows = [json.loads(line) for line in result.stdout.splitlines()] if result.stdout[:1] == "{" else []
        return result

    return run

"""Find and run the Python examples of a page of the manual."""

import io
import re
from contextlib import redirect_stdout
from typing import NamedTuple

BLOCK = re.compile(r"(<!-- not run.*?-->\n)?```python\n((?s:.*?))```(?:\s*```output\n((?s:.*?))```)?")


class Example(NamedTuple):
    excuse: str
    """Why it is not run, if it is not."""
    code: str
    output: str


def examples(page):
    return list(map(Example._make, BLOCK.findall(page)))


def run_examples(page, name):
    """Top to bottom, in one namespace. Each prints what its `output` block shows, however that is wrapped."""
    namespace = {}
    for excuse, code, output in examples(page):
        if not excuse:
            with redirect_stdout(io.StringIO()) as printed:
                exec(compile(code, name, "exec"), namespace)
            if output:
                assert printed.getvalue().split() == output.split(), f"{name} should show:\n{printed.getvalue()}"

from importlib.metadata import PackageNotFoundError, requires, version

from packaging.requirements import Requirement

from fr_trajet.cli.commands import run
from fr_trajet.errors import TrajetError


def main(extras: list[str]) -> None:
    """Stop a step of the project before it starts, if a package of these EXTRAS is not installed."""
    lacking = [
        each.name
        for each in map(Requirement, requires("fr_trajet") or ())
        if each.marker and any(each.marker.evaluate({"extra": extra}) for extra in extras)
        if not _is_installed(each.name)
    ]
    if lacking:
        raise TrajetError(f'This step needs {", ".join(lacking)}: pip install -e ".[{",".join(extras)}]"')


def _is_installed(name: str) -> bool:
    try:
        return bool(version(name))
    except PackageNotFoundError:
        return False


if __name__ == "__main__":
    run(main)

"""Build the wheels."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from spacy.cli.package import package


def build_library_wheel(project: Path, output: Path) -> None:
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", output, project], check=True)


def build_transformer_wheel(pipeline: Path, output: Path) -> None:
    """The wheel holds weights only. Its factories come from `fr_trajet`, which it depends on."""
    release = version("fr_trajet")
    with TemporaryDirectory() as folder:
        meta = Path(folder, "meta.json")
        about = {"description": "Trajet with a full transformer", "requirements": [f"fr_trajet>={release}"]}
        srsly.write_json(meta, about)
        package(
            pipeline,
            Path(folder),
            meta,
            name="trf",
            version=release,
            create_sdist=False,
            create_wheel=True,
            silent=False,
        )
        (wheel,) = Path(folder).glob("*/dist/*.whl")
        shutil.move(wheel, output / wheel.name)

from pathlib import Path
from typing import Annotated

import typer

import ner_experiment as experiment
from fr_trajet.cli.commands import run

app = typer.Typer(help="Compare five entity recognizers on one split.", pretty_exceptions_enable=False)


@app.command()
def train(
    corpus: Path,
    output: Path,
    system: Annotated[list[str] | None, typer.Option(help=f"{', '.join(experiment.SYSTEMS)}; all by default")] = None,
    encoder: str = "FacebookAI/xlm-roberta-base",
    gpu_id: int = -1,
    epochs: Annotated[int, typer.Option(min=1)] = 5,
    seed: int = 0,
    cnn_steps: Annotated[int, typer.Option(min=1, help="The CNN stops sooner if dev stops improving")] = 20_000,
    configs: Path = Path(__file__).parent.parent / "configs",
) -> None:
    """Train on CORPUS/train.conllu, choose on dev.conllu, score test.conllu and write OUTPUT/SYSTEM.json."""
    settings = experiment.Settings(configs, encoder, gpu_id, epochs, seed, cnn_steps)
    for name in system or experiment.SYSTEMS:
        experiment.run_system(name, corpus, output, settings)


@app.command()
def table(output: Path) -> None:
    """Print the results in OUTPUT as Markdown."""
    print(experiment.table(output))


if __name__ == "__main__":
    run(app)

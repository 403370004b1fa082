"""Where the benchmarks find the public data that docs/data.md lists."""

import argparse
from pathlib import Path

HERE = Path(__file__).resolve().parent


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=lambda path: Path(path).resolve(),
        default=HERE / "data",
        metavar="DIR",
        help="the public data, laid out as docs/data.md says (default: benchmarks/data)",
    )


def system_on(data: Path, name: str) -> Path:
    """Return a config of systems/, or a copy of it that reads from `data`."""
    config = HERE / "systems" / f"{name}.yaml"
    if data == HERE / "data":
        return config
    copy = HERE / "moved" / config.name
    copy.parent.mkdir(exist_ok=True)
    copy.write_text(config.read_text("utf-8").replace("../data/", f"{data.as_posix()}/"), "utf-8")
    return copy

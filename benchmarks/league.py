"""How long the demo league takes, and the same league with its bots entered as submissions."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from arena.inputs.shipped import shipped_bots

ROOT = Path(__file__).resolve().parents[1]


def seconds_to_run(league: Path, out: Path) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "arena", "run", str(league), "--out", str(out)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    demo = ROOT / "leagues" / "demo.yaml"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for bot in yaml.safe_load(demo.read_text())["bots"]:
            shutil.copytree(shipped_bots()[bot], folder / "copies" / bot)
        settings = [line for line in demo.read_text().splitlines() if not line.startswith("bots:")]
        submitted = folder / "submitted.yaml"
        submitted.write_text("\n".join([*settings, "bots: copies/*"]))
        for label, league in (("The demo", demo), ("Its bots as submissions", submitted)):
            print(f"{label}: {seconds_to_run(league, folder / league.stem):.0f} s")


if __name__ == "__main__":
    main()

"""What a frame costs in the editor, which tests/bench/panning.ts measures in Chromium."""

import json
import subprocess

from .machine import ROOT, Command, Failure, Figures


def measure_editor() -> Figures:
    command: Command = [ROOT / "tests/browser/run", "../bench/panning.ts", "Thirty layers"]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    # The rest of the output is the test runner's.
    lines = [line for line in run.stdout.splitlines() if line.startswith("{")]
    if run.returncode != 0 or not lines:
        raise Failure(f"The editor could not be measured:\n{run.stdout}")
    figures: Figures = json.loads(lines[0])
    return figures

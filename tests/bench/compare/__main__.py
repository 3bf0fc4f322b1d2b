import argparse
import json
import resource
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .chart import chart
from .editor import measure_editor
from .machine import BUILD, PROGRAMS, Command, Failure, Figures, disk_sync_ms, figures_of, hardware
from .report import missed, ratios, relay_hop, table
from .sdk import measure_libraries
from .systems import SYSTEMS, Cotile, versions
from .workloads import WORKLOADS, Settings, measure

PARTS = (*WORKLOADS, "sdk", "claims", "editor")


def some_of(known: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = text.split(",")
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(f'"{name}" is not one of {", ".join(known)}')
        return names

    return parse


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/bench", description="Measures cotile against the alternatives.")
    add = parser.add_argument
    add("--quick", action="store_true", help="shorter runs, under ten minutes in all")
    add("--json", action="store_true", help="print one JSON object in place of the tables")
    add("--chart", type=Path, metavar="FILE", help="also draw the comparison, as SVG")
    add("--only", type=some_of(PARTS), default=PARTS, metavar="NAME,...", help=", ".join(PARTS))
    add("--systems", type=some_of(SYSTEMS), default=SYSTEMS, metavar="NAME,...", help=", ".join(SYSTEMS))
    add("--seconds", type=float, help="of each timed part: 10, or 3 with --quick")
    add("--server", type=Path, default=BUILD / "bin/cotile-server", help="another cotile-server to measure")
    add("--server-flags", type=shlex.split, default=[], help='for it, as in --server-flags="--threads 2"')
    # Unlike /tmp it is on a disk, and unlike a checkout every user can reach it, as PostgreSQL's must.
    add("--data", type=Path, default="/var/tmp", metavar="DIR", help="a folder on the disk for its store")
    add("--attach", metavar="COMMAND", help='run beside each server, as in "perf record -g -p {pid}"')
    add("--spoil", action="store_true", help="send a stroke too many, to see the checks of the map fail")
    return parser.parse_args()


def measure_all(arguments: argparse.Namespace) -> Figures:
    settings = Settings(
        Cotile(arguments.server.resolve(), arguments.server_flags, arguments.data),
        warm_up_s=2 if arguments.quick else 5,
        timed_s=arguments.seconds or (3 if arguments.quick else 10),
        attach=arguments.attach,
        spoil=arguments.spoil,
    )
    figures = hardware() | versions(settings.cotile) | {"disk_sync_ms": disk_sync_ms(arguments.data)}
    for name, workload in WORKLOADS.items():
        for system in workload.systems:
            if arguments.quick and (name, system) == ("join", "yjs"):
                continue  # It takes half a minute, and no target rests on it.
            if name in arguments.only and system in arguments.systems:
                print(f"Measuring {name}: {system}", file=sys.stderr)
                figures |= measure(name, system, settings)
    if "sdk" in arguments.only:
        print("Measuring the libraries", file=sys.stderr)
        figures |= measure_libraries(settings, arguments.quick)
    if "claims" in arguments.only:
        print("Measuring the claims", file=sys.stderr)
        claims: Command = [PROGRAMS / "claims_bench", "--json", "--server", settings.cotile.program]
        figures |= figures_of([*claims, "--quick"] if arguments.quick else claims)
    if "editor" in arguments.only:
        print("Measuring the editor", file=sys.stderr)
        figures |= measure_editor()
    figures = ratios(figures) | relay_hop(figures) | figures
    return figures | {"missed": missed(figures)}


def main() -> None:
    arguments = parse_arguments()
    # A crowd needs more sockets than the usual soft limit.
    _, files_max = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files_max, files_max))
    try:
        figures = measure_all(arguments)
    except (Failure, OSError) as failure:
        sys.exit(f"FAILED. {failure}")
    print(json.dumps(figures, indent=2) if arguments.json else table(figures))
    if arguments.chart:
        arguments.chart.write_text(chart(figures))


main()

"""The ratios that cotile is held to, and the table that shows them."""

from dataclasses import dataclass

from .machine import Figures
from .systems import SYSTEMS
from .workloads import WORKLOADS


@dataclass(frozen=True)
class Target:
    key: str
    figure: str
    divisor: str | None = None
    at_least: float | None = None
    at_most: float | None = None

    def bound(self) -> str:
        return f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:.4g}"

    def met_by(self, value: float | None) -> bool:
        if value is None:
            return False
        return value >= self.at_least if self.at_least else value <= (self.at_most or 0)


TARGETS = (
    Target("ingest_vs_colyseus", "ingest_cotile_strokes_per_s", "ingest_colyseus_strokes_per_s", at_least=8),
    Target("ingest_vs_yjs", "ingest_cotile_strokes_per_s", "ingest_yjs_strokes_per_s", at_least=40),
    Target("send_vs_colyseus", "library_send_json_edits_per_s", "ingest_colyseus_strokes_per_s", at_least=1),
    Target("room_p99_vs_colyseus", "room_cotile_p99_ms", "room_colyseus_p99_ms", at_most=1),
    Target("room_cpu_vs_raw", "room_cotile_cpu_us_per_stroke", "room_raw_cpu_us_per_stroke", at_most=1.4),
    Target(
        "room_cpu_vs_colyseus",
        "room_cotile_cpu_us_per_stroke",
        "room_colyseus_cpu_us_per_stroke",
        at_most=0.65,
    ),
    Target("crowd_p99_vs_raw", "crowd_cotile_p99_ms", "crowd_raw_p99_ms", at_most=1.3),
    Target("crowd_rss_vs_colyseus", "crowd_cotile_rss_mb", "crowd_colyseus_rss_mb", at_most=0.33),
    Target("quiet_p50_vs_colyseus", "quiet_cotile_p50_ms", "quiet_colyseus_p50_ms", at_most=0.125),
    Target("join_speed_vs_colyseus", "join_colyseus_ms", "join_cotile_ms", at_least=50),
    Target("library_vs_ingest", "library_bot_strokes_per_s", "ingest_cotile_strokes_per_s", at_least=0.5),
    Target("python_array_vs_cpp", "sdk_python_array_ms", "sdk_cpp_array_ms", at_most=3),
    Target("python_strokes_vs_cpp", "sdk_python_strokes_per_s", "sdk_cpp_strokes_per_s", at_least=0.1),
    Target(
        "typescript_strokes_vs_cpp", "sdk_typescript_strokes_per_s", "sdk_cpp_strokes_per_s", at_least=0.25
    ),
    Target("bytes_per_stroke", "room_cotile_bytes_per_stroke", at_most=28),
    Target("frame_vs_plain", "editor_worst_ms", "editor_plain_ms", at_most=2),
)


def ratios(figures: Figures) -> Figures:
    """Those for which both sides were measured."""
    return {
        target.key: figures[target.figure] / (figures[target.divisor] if target.divisor else 1)
        for target in TARGETS
        if target.figure in figures and (target.divisor is None or target.divisor in figures)
    }


def relay_hop(figures: Figures) -> Figures:
    """What going through a second node adds to the quiet room's latency."""
    return {
        f"relay_hop_{figure}": figures[f"quiet_relayed_{figure}"] - figures[f"quiet_postgres_{figure}"]
        for figure in ("p50_ms", "p99_ms")
        if f"quiet_relayed_{figure}" in figures and f"quiet_postgres_{figure}" in figures
    }


def targets_of(figures: Figures) -> list[Target]:
    """Those that were measured: the claims' own, and then the ratios."""
    claims = [Target(key, key, **bound) for key, bound in figures.get("claim_targets", {}).items()]
    return [target for target in (*claims, *TARGETS) if target.key in figures]


def missed(figures: Figures) -> list[str]:
    return [target.key for target in targets_of(figures) if not target.met_by(figures[target.key])]


def spelled(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return str(value)
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def workload_lines(name: str, rest: Figures) -> list[str]:
    """A column for each system. Takes the figures that it shows out of `rest`."""
    rows: dict[str, dict[str, str]] = {}
    for system in SYSTEMS:
        prefix = f"{name}_{system}_"
        for key in [key for key in rest if key.startswith(prefix)]:
            rows.setdefault(key.removeprefix(prefix), {})[system] = spelled(rest.pop(key))
    if not rows:
        return []
    lines = [f"{name:<30}" + "".join(f"{system:>12}" for system in SYSTEMS)]
    for row, cells in rows.items():
        lines.append(f"  {row:<28}" + "".join(f"{cells.get(system, '-'):>12}" for system in SYSTEMS))
    return lines


def table(figures: Figures) -> str:
    rest = {key: value for key, value in figures.items() if key not in ("claim_targets", "missed")}
    verdicts = []
    for target in targets_of(figures):
        verdict = "MISSED" if target.key in figures["missed"] else "met"
        verdicts.append(
            f"{target.key:<36}{spelled(rest.pop(target.key)):>12}   {target.bound():<16}{verdict}"
        )
    if verdicts:
        verdicts.append(f"{len(figures['missed'])} of {len(verdicts)} targets missed")
    workloads = [workload_lines(name, rest) for name in WORKLOADS]
    width = max(map(len, rest))
    others = [f"{key:<{width}}  {spelled(value)}" for key, value in rest.items()]
    return "\n\n".join("\n".join(lines) for lines in [others, *workloads, verdicts] if lines)

"""Draws the comparison as SVG: a panel of bars for each figure, each on a linear scale from zero."""

from dataclasses import dataclass

from .machine import Figures
from .report import spelled


@dataclass(frozen=True)
class Panel:
    title: str
    unit: str
    workload: str
    figure: str


PANELS = (
    Panel("One bot", "Strokes acknowledged a second; more is better", "ingest", "strokes_per_s"),
    Panel("Joining a painted 1024 x 1024 map", "Milliseconds; less is better", "join", "ms"),
    Panel(
        "50 editors, 200 viewers", "Server CPU in µs a stroke; less is better", "room", "cpu_us_per_stroke"
    ),
    Panel("10 editors, 10 viewers", "Median ms from stroke to viewer; less is better", "quiet", "p50_ms"),
    Panel("100 editors, 1,000 viewers", "p99 ms from stroke to viewer; less is better", "crowd", "p99_ms"),
    Panel("100 editors, 1,000 viewers", "Peak server memory in MB; less is better", "crowd", "rss_mb"),
)

LABELS = {"cotile": "cotile", "colyseus": "Colyseus", "yjs": "Yjs", "raw": "Raw send()"}
COLOURS = {"cotile": "#1f7a4d", "colyseus": "#7b8794", "yjs": "#7b8794", "raw": "#cfd5db"}

COLUMNS = 2
MARGIN = 20
PANEL_WIDTH = 410
PANEL_HEIGHT = 150
BARS_LEFT = 84
BARS_TOP = 44
BAR_LENGTH_MAX = 230
BAR_HEIGHT = 16
BAR_PITCH = 22


def values_of(panel: Panel, figures: Figures) -> dict[str, float]:
    # Raw takes in strokes as fast as the generator can make them, which says nothing and dwarfs the rest.
    systems = [system for system in LABELS if (panel.workload, system) != ("ingest", "raw")]
    keys = {system: f"{panel.workload}_{system}_{panel.figure}" for system in systems}
    return {system: figures[key] for system, key in keys.items() if key in figures}


def panel_elements(panel: Panel, values: dict[str, float]) -> list[str]:
    elements = [
        f'<text y="14" font-size="15" font-weight="bold">{panel.title}</text>',
        f'<text y="32" fill="#59636e">{panel.unit}</text>',
    ]
    for row, (system, value) in enumerate(values.items()):
        top = BARS_TOP + row * BAR_PITCH
        baseline = top + BAR_HEIGHT - 3
        colour = COLOURS[system]
        length = max(1, round(BAR_LENGTH_MAX * value / max(values.values())))
        elements += [
            f'<text y="{baseline}">{LABELS[system]}</text>',
            f'<rect x="{BARS_LEFT}" y="{top}" width="{length}" height="{BAR_HEIGHT}" fill="{colour}"/>',
            f'<text x="{BARS_LEFT + length + 6}" y="{baseline}">{spelled(value)}</text>',
        ]
    return elements


def chart(figures: Figures) -> str:
    panels = [(panel, values) for panel in PANELS if (values := values_of(panel, figures))]
    width = MARGIN + COLUMNS * PANEL_WIDTH
    height = MARGIN + len(panels[::COLUMNS]) * PANEL_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        f'  viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#1f2328">',
        "<title>cotile against Colyseus, Yjs and a raw send() server</title>",
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
    ]
    for place, (panel, values) in enumerate(panels):
        row, column = divmod(place, COLUMNS)
        lines.append(
            f'<g transform="translate({MARGIN + column * PANEL_WIDTH} {MARGIN + row * PANEL_HEIGHT})">'
        )
        lines += [*panel_elements(panel, values), "</g>"]
    return "\n".join([*lines, "</svg>\n"])

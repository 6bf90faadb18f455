"""A small bar chart as SVG, with its numbers as text."""

from functools import lru_cache

from django.template.loader import render_to_string

from rules.forms import Chart

WIDTH = 280
HEIGHT = 56
MOST_LABELS = 12


@lru_cache(maxsize=256)
def draw_chart(chart: Chart) -> str:
    step = WIDTH / max(len(chart.bars), 1)
    tallest = max((bar.chance for bar in chart.bars), default=0) or 1
    every = len(chart.bars) // (MOST_LABELS + 1) + 1
    bars = [
        {
            "label": bar.label,
            "percent": f"{bar.chance:.0%}" if bar.chance >= 0.01 or not bar.chance else "under 1%",
            "x": f"{step * (place + 0.1):.1f}",
            "middle": f"{step * (place + 0.5):.1f}",
            "y": f"{HEIGHT * (1 - bar.chance / tallest):.1f}",
            "height": f"{HEIGHT * bar.chance / tallest:.1f}",
            "labelled": place % every == 0,
        }
        for place, bar in enumerate(chart.bars)
    ]
    return render_to_string(
        "characters/builder/chart.html", {"chart": chart, "bars": bars, "width": f"{step * 0.8:.1f}"}
    )

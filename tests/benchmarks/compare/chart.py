"""Each server's CPU under each load, as a bar chart in SVG."""

from tests.benchmarks.compare.report import fault, fewest_frames, middle
from tests.benchmarks.compare.servers import COMPILED, FLOOR, JSON, PLAIN, VIEW, WHOLE

COLOURS = {
    COMPILED: "#1565c0",
    JSON: "#4a8bd2",
    PLAIN: "#9cc3ea",
    VIEW: "#d9730d",
    WHOLE: "#f0b67f",
    FLOOR: "#9e9e9e",
}
WIDTH, BARS_LEFT, CORE_WIDTH, LINE = 780, 190, 380, 20


def chart(trials):
    marks, y = [_text(12, 24, "Share of one core that the server uses", bold=True)], 34
    for load in dict.fromkeys(load for _, load in trials):
        y += LINE + 4
        marks.append(_text(12, y, load, bold=True))
        for name, colour in COLOURS.items():
            if not (repeats := trials.get((name, load))):
                continue
            y += LINE
            cpu, note = middle(repeats, "cpu"), fault(repeats)
            if note == "failed":
                note = f"only {fewest_frames(repeats):.1%} of frames"
            width = round(cpu * CORE_WIDTH)
            marks += [
                _text(24, y, name),
                f'<rect x="{BARS_LEFT}" y="{y - 12}" width="{width}" height="15" fill="{colour}"/>',
                _text(BARS_LEFT + width + 6, y, f"{cpu:.0%}, {note}" if note else f"{cpu:.0%}"),
            ]
    size = f'width="{WIDTH}" height="{y + LINE}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *marks, "</svg>\n"])


def _text(x, y, words, bold=False):
    weight = "bold" if bold else "normal"
    return f'<text x="{x}" y="{y}" font-size="13" font-weight="{weight}">{words}</text>'

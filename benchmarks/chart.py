"""Draw docs/images/speed.svg from the bold ratios in docs/benchmarks.md."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
GROUPS = {
    "Several robots": ("Several robots, one thread, against DriftingDroids", "#2670d9"),
    "One robot": ("One robot, against a textbook search in JavaScript", "#d93a3f"),
}
LEFT, WIDTH, ROW = 130, 640, 26


def ratios(heading: str) -> list[tuple[str, int]]:
    section = (DOCS / "benchmarks.md").read_text("utf-8").split(f"## {heading}\n")[1]
    rows = re.findall(r"^\| (.+?) \|.*\*\*(\d+)×\*\*", section.split("\n## ")[0], re.MULTILINE)
    return [(name, int(ratio)) for name, ratio in rows]


def main() -> None:
    scale = (WIDTH - LEFT - 70) / max(ratio for group in GROUPS for _, ratio in ratios(group))
    parts, y = [], 0
    for group, (title, color) in GROUPS.items():
        y += ROW + 8
        parts.append(f'<text x="20" y="{y}" font-weight="bold">{title}</text>')
        for name, ratio in ratios(group):
            y += ROW
            parts += [
                f'<text x="{LEFT - 10}" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="{LEFT}" y="{y - 14}" width="{ratio * scale:.0f}" height="18" rx="3" '
                f'fill="{color}"/>',
                f'<text x="{LEFT + 8 + ratio * scale:.0f}" y="{y}">{ratio}×</text>',
            ]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + ROW}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#24304a">\n'
        '<rect width="100%" height="100%" rx="10" fill="#fff"/>'
    )
    (DOCS / "images" / "speed.svg").write_text("\n".join([head, *parts, "</svg>\n"]), "utf-8")


if __name__ == "__main__":
    main()

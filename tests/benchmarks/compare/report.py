"""The trials as tables. `trials` maps a server's name and a load to the repeats."""

from statistics import median

from tests.benchmarks.compare.loads import LARGE_ROOM, ONE_ROOM, SMALL_ROOMS
from tests.benchmarks.compare.servers import COMPILED, FLOOR, JSON, VIEW, WHOLE

FEWEST_FRAMES = 0.99
BUSIEST_GENERATOR = 0.8
OURS = COMPILED, ONE_ROOM
OURS_IN_ROOMS = COMPILED, SMALL_ROOMS
RATIOS = (
    # What it says, the figure, whose it is, whose it is divided by, the target and the aim.
    ("CPU at 256 / Colyseus, StateView", "cpu", OURS, (VIEW, ONE_ROOM), 0.42, 0.25),
    ("CPU at 256 / Colyseus, whole state", "cpu", OURS, (WHOLE, ONE_ROOM), 0.58, 0.4),
    ("CPU at 256 / the floor", "cpu", OURS, (FLOOR, ONE_ROOM), 2.5, 1.25),
    (
        "CPU in 200 rooms / Colyseus, StateView",
        "cpu",
        OURS_IN_ROOMS,
        (VIEW, SMALL_ROOMS),
        0.7,
        0.35,
    ),
    ("CPU in 200 rooms / Colyseus, whole", "cpu", OURS_IN_ROOMS, (WHOLE, SMALL_ROOMS), 0.7, 0.35),
    ("CPU with JSON / with msgpack", "cpu", (JSON, ONE_ROOM), OURS, 1.35, 1.1),
    ("CPU at 512 / at 256", "cpu", (COMPILED, LARGE_ROOM), OURS, 2.3, 2),
    ("Memory at 256 / Colyseus, StateView", "memory_mb", OURS, (VIEW, ONE_ROOM), 0.4, 0.25),
    ("Memory at 256 / Colyseus, whole state", "memory_mb", OURS, (WHOLE, ONE_ROOM), 0.4, 0.25),
)


def middle(repeats, figure):
    return median(getattr(each, figure) for each in repeats)


def fewest_frames(repeats):
    return min(each.frames_received for each in repeats)


def fault(repeats):
    """Why these figures do not count, if they do not."""
    if any(each.generator_cpu > BUSIEST_GENERATOR for each in repeats):
        return "void"
    return "failed" if fewest_frames(repeats) < FEWEST_FRAMES else ""


def row(name, load, repeats):
    cpus, ack = [each.cpu for each in repeats], middle(repeats, "ack_ticks")
    return _line(
        load,
        name,
        f"{median(cpus):.1%} ({min(cpus):.0%} to {max(cpus):.0%})",
        f"{middle(repeats, 'memory_mb'):.0f}",
        f"{middle(repeats, 'kb_per_second'):.1f}",
        f"{fewest_frames(repeats):.1%} {fault(repeats)}".strip(),
        f"{ack:.2f}" if name != FLOOR else "",
        f"{max(each.generator_cpu for each in repeats):.0%}",
    )


def figures(trials):
    head = "Load", "Server", "CPU", "MB", "kB/s each", "Frames", "Ack, ticks", "Generator"
    return _table(head, [row(*key, repeats) for key, repeats in trials.items()])


def ratios(trials):
    """Each is the median of the ratios within a repeat."""
    rows = []
    for words, figure, ours, theirs, target, aim in RATIOS:
        if ours in trials and theirs in trials:
            pairs = zip(trials[ours], trials[theirs], strict=True)
            ratio = median(getattr(a, figure) / getattr(b, figure) for a, b in pairs)
            faults = [f"{key[0]}: {why}" for key in (ours, theirs) if (why := fault(trials[key]))]
            verdict = "; ".join(["met" if ratio <= target else "MISSED", *faults])
            rows.append(_line(words, f"{ratio:.2f}", target, aim, verdict))
    return _table(("Ratio", "Figure", "Target", "Aim", "Verdict"), rows)


def _table(head, rows):
    return "\n".join([_line(*head), _line(*["---"] * len(head)), *rows])


def _line(*cells):
    return f"| {' | '.join(map(str, cells))} |"

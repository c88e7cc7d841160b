"""The trials as tables. `trials` maps a server's name and a number of clients to the repeats."""

from statistics import median

from tests.benchmarks.compare.servers import COMPILED, FLOOR, PLAIN, VIEW, WHOLE

FEWEST_FRAMES = 0.99
BUSIEST_GENERATOR = 0.8
USUAL_CLIENTS = 256


def middle(repeats, figure):
    return median(getattr(each, figure) for each in repeats)


def fewest_frames(repeats):
    return min(each.frames_received for each in repeats)


def fault(repeats):
    """Why these figures do not count, if they do not."""
    if any(each.generator_cpu > BUSIEST_GENERATOR for each in repeats):
        return "void"
    return "failed" if fewest_frames(repeats) < FEWEST_FRAMES else ""


def row(name, clients, repeats):
    cpus, ack = [each.cpu for each in repeats], middle(repeats, "ack_ticks")
    return _line(
        clients,
        name,
        f"{median(cpus):.1%} ({min(cpus):.0%} to {max(cpus):.0%})",
        f"{middle(repeats, 'memory_mb'):.0f}",
        f"{middle(repeats, 'kb_per_second'):.1f}",
        f"{fewest_frames(repeats):.1%} {fault(repeats)}".strip(),
        f"{ack:.2f}" if name != FLOOR else "",
        f"{max(each.generator_cpu for each in repeats):.0%}",
    )


def figures(trials):
    head = "Clients", "Server", "CPU", "MB", "kB/s each", "Frames", "Ack, ticks", "Load's CPU"
    return _table(head, [row(*key, repeats) for key, repeats in trials.items()])


def ratios(trials):
    def ratio(figure, ours, theirs=None):
        sides = [trials.get(side) for side in (ours, theirs or ours)]
        if not all(sides):
            return "not run"
        if theirs:
            pairs = zip(*sides, strict=True)
            value = median(getattr(a, figure) / getattr(b, figure) for a, b in pairs)
        else:
            value = middle(sides[0], figure)
        faults = [
            f"{name} {fault(trials[name, clients])} at {clients}"
            for name, clients in filter(None, (ours, theirs))
            if fault(trials[name, clients])
        ]
        return f"{value:.2f} ({'; '.join(faults)})" if faults else f"{value:.2f}"

    def against(figure, rival=None):
        theirs = rival and (rival, USUAL_CLIENTS)
        return [ratio(figure, (ours, USUAL_CLIENTS), theirs) for ours in (COMPILED, PLAIN)]

    growth = [ratio("cpu", (ours, 512), (ours, 256)) for ours in (COMPILED, PLAIN)]
    rows = [
        _line("CPU against Colyseus with `StateView`", *against("cpu", VIEW), 0.75, 0.25),
        _line("CPU against Colyseus sending the whole state", *against("cpu", WHOLE), 1.5, 0.5),
        _line("CPU against the floor", *against("cpu", FLOOR), 3, 1.25),
        _line("Memory against Colyseus with `StateView`", *against("memory_mb", VIEW), 0.6, 0.3),
        _line("Memory against the whole state", *against("memory_mb", WHOLE), 0.6, 0.3),
        _line("CPU at 512 clients against 256", *growth, 2.3, 2),
        _line("99th percentile from input to `ack`, ticks", *against("ack_ticks"), 2.5, 1.5),
        _line("kB/s to each client", *against("kb_per_second"), 15, ""),
    ]
    return _table((f"At {USUAL_CLIENTS} clients", "Compiled", "Plain", "Target", "Aim"), rows)


def _table(head, rows):
    return "\n".join([_line(*head), _line(*["---"] * len(head)), *rows])


def _line(*cells):
    return f"| {' | '.join(map(str, cells))} |"

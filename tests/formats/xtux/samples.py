"""Small XTux files, as text and on disk."""

import tracemalloc

TABLE = "BASE\n. a.png NOCLIP\n~ a.png GROUNDCLIP\n# a.png ALLCLIP\nOBJECT\nx a.png AICLIP\n"


def map_text(base=("....", "...."), *, title="Title", table="default.table", **sections):
    """Sections are given by their labels in lower case, each as its lines."""
    header = [title, f"{len(base[0])} {len(base)}", table, "Author"]
    sections = {"base": base, "object": ["-" * len(base[0])] * len(base), **sections}
    body = [line for label, lines in sections.items() for line in (label.upper(), *lines)]
    return "\n".join(header + body) + "\n"


def written(folder, content, name="test.map"):
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def with_peak_memory(work):
    """What `work` gives, and the most bytes that it held at once."""
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def only(problems):
    (problem,) = problems
    return problem

"""peers.py BUILD KIND: `filters` beside Halide on a CPU.

The method is compare.c's: five turns each, of which the best median of 11 counts. Halide runs with
the quickest of a few dozen schedules.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np

TURNS, REPEATS, SIDE = 5, 11, 8192

Filter = Callable[[np.ndarray], None]  # fills the array


def pipeline(work: str, image: np.ndarray, lanes: int, rows: int, stores: bool) -> Filter:
    """Strips of `rows` on all cores. If it `stores`, the column sums are kept for a row."""
    import halide as hl

    x, y, strip = hl.Var("x"), hl.Var("y"), hl.Var("strip")
    pixels = hl.BoundaryConditions.repeat_edge(hl.Buffer(image))
    above, row, below = (hl.i16(pixels[x, y + dy]) for dy in (-1, 0, 1))
    sums, differences, out = hl.Func(), hl.Func(), hl.Func()
    sums[x, y] = above + 2 * row + below
    differences[x, y] = above - below
    if work == "gauss":
        out[x, y] = hl.u8((sums[x - 1, y] + 2 * sums[x, y] + sums[x + 1, y] + 8) >> 4)
    else:
        dx = hl.f32(differences[x - 1, y] + 2 * differences[x, y] + differences[x + 1, y])
        dy = hl.f32(sums[x + 1, y] - sums[x - 1, y])
        out[x, y] = hl.u8(hl.min(hl.sqrt(dx * dx + dy * dy), 255) + hl.f32(0.5))
    out.split(y, strip, y, rows).parallel(strip).vectorize(x, lanes)
    if stores:
        sums.compute_at(out, y).vectorize(x, lanes)
        if work == "sobel":
            differences.compute_at(out, y).vectorize(x, lanes)
    out.compile_jit()
    return lambda array: out.realize(hl.Buffer(array))


def median_ms(function: Filter, out: np.ndarray, repeats: int) -> float:
    laps = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        function(out)
        laps.append(time.perf_counter() - start)
    return 1e3 * statistics.median(laps[1:])


def compare(program: str, work: str, image: np.ndarray, folder: Path) -> bool:
    """Prints the table, and returns whether both gave the reference's bytes."""
    out = np.zeros_like(image)
    schedules = itertools.product((16, 32, 64), (8, 32, 128, 512), (False, True))
    halide = min(
        (pipeline(work, image, *schedule) for schedule in schedules),
        key=lambda function: median_ms(function, out, 5),
    )
    command = [program, work, str(folder / "in.pgm"), "-"]
    expected = subprocess.run([*command, "--variant=reference"], capture_output=True, check=True)
    best, right = {"fast": np.inf, "Halide": np.inf}, True
    for _ in range(TURNS):
        ours = subprocess.run(
            [*command, "--time", f"--repeat={REPEATS}"], capture_output=True, check=True
        )
        report = dict(line.split(" ", 1) for line in ours.stderr.decode().splitlines())
        best["fast"] = min(best["fast"], float(report["compute_ms"]))
        out.fill(1)
        best["Halide"] = min(best["Halide"], median_ms(halide, out, REPEATS))
        right &= ours.stdout == expected.stdout and expected.stdout.endswith(out.tobytes())

    print(f"\n{work}, {SIDE} x {SIDE}, on {report['device']}")
    print(f"  {'':44} {'ms':>9} {'time / fast':>12}")
    for who, ms in best.items():
        print(f"  {who:44} {ms:9.3f} {ms / best['fast']:12.2f}{'' if right else '  WRONG RESULT'}")
    return right


def main(build: str, kind: str) -> int:
    if kind != "cpu" or not find_spec("halide"):
        print("Left out: Halide, which runs on a CPU (pip install halide, or set PYTHONS).")
        return 0
    image = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE), dtype=np.uint8)
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "in.pgm").write_bytes(b"P5 %d %d 255\n" % (SIDE, SIDE) + image.tobytes())
        results = [
            compare(f"{build}/filters", work, image, Path(name)) for work in ("gauss", "sobel")
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

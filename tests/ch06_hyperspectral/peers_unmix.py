"""peers_unmix.py BUILD KIND: `unmix` beside SciPy's nnls, on a CPU.

SciPy is given our materials, and only finds the abundances. Our time is all the work after PPI:
the compute time of `unmix` less that of `ppi`. Each has five turns, of which the best counts.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

TURNS, SIDE, BANDS, MATERIALS, SKEWERS = 5, 200, 224, 12, 1000
TOLERANCE = 1e-3

problem: dict[str, np.ndarray] = {}  # forked workers inherit it, so no spectrum is copied


def solve(part: slice, reduced: bool) -> np.ndarray:
    from scipy.optimize import nnls

    matrix, pixels = problem["materials"], problem["pixels"][part]
    if reduced:
        q, matrix = np.linalg.qr(matrix)
        pixels = np.einsum("pb,bk->pk", pixels, q)  # BLAS would start threads in each worker
    return np.array([nnls(matrix, pixel)[0] for pixel in pixels])


def scipy_lap(workers: int, reduced: bool) -> tuple[float, np.ndarray]:
    size = -(-SIDE * SIDE // workers)
    tasks = [(slice(i * size, (i + 1) * size), reduced) for i in range(workers)]
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        start = time.perf_counter()
        found = np.concatenate(pool.starmap(solve, tasks))
        ms = 1e3 * (time.perf_counter() - start)
    return ms, found / found.sum(1, keepdims=True)


def ours(build: str, *words: str | Path) -> dict[str, str]:
    command = [f"{build}/hyperspectral", *words, f"--iterations={SKEWERS}", "--time", "--repeat=11"]
    command += ["--type=f32", "--interleave=bip", f"--shape={SIDE}x{SIDE}x{BANDS}"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return dict(line.split(" ", 1) for line in done.stderr.splitlines())


def compare(build: str, folder: Path) -> bool:
    """Prints the table, and returns whether SciPy's abundances are ours."""
    import scipy.optimize

    data, out, spectra = folder / "cube.img", folder / "maps.hdr", folder / "materials.csv"
    random = np.random.default_rng(1)
    shares = random.dirichlet(np.full(MATERIALS, 0.1), SIDE * SIDE)
    cube = shares @ random.random((MATERIALS, BANDS)) + random.normal(
        0, 0.005, (len(shares), BANDS)
    )
    cube.astype(np.float32).tofile(data)
    problem["pixels"] = cube.astype(np.float32).astype(np.float64)
    cores = os.cpu_count() or 1
    ways = {
        "one process": (1, False),
        f"{cores} processes": (cores, False),
        f"{cores} processes, after a QR factorization": (cores, True),
    }
    best = dict.fromkeys(["ppi", "unmix", *ways], np.inf)
    off = dict.fromkeys(ways, 0.0)
    for _ in range(TURNS):
        best["ppi"] = min(best["ppi"], float(ours(build, "ppi", data, out)["compute_ms"]))
        report = ours(build, "unmix", f"--endmembers={MATERIALS}", "--spectra", spectra, data, out)
        best["unmix"] = min(best["unmix"], float(report["compute_ms"]))
        table = np.loadtxt(spectra, np.float32, delimiter=",", skiprows=1)[:, 1:].astype(np.float64)
        problem["materials"] = table / np.linalg.norm(table, axis=0)
        maps = np.fromfile(out.with_suffix(".img"), np.float32).reshape(MATERIALS + 1, -1)
        for way, settings in ways.items():
            ms, abundances = scipy_lap(*settings)
            best[way] = min(best[way], ms)
            off[way] = np.maximum(off[way], np.abs(abundances - maps[:MATERIALS].T).max())

    after = best["unmix"] - best["ppi"]
    print(f"\nunmix, {SIDE} x {SIDE} x {BANDS}, {MATERIALS} materials, on {report['device']}")
    print(f"  {'':58} {'ms':>9} {'time / fast':>12}  largest difference")
    print(f"  {'fast, all the work after PPI':58} {after:9.1f}")
    for way in ways:
        who = f"SciPy {scipy.__version__} nnls, {way}"
        verdict = "" if off[way] <= TOLERANCE else "  WRONG RESULT"
        print(f"  {who:58} {best[way]:9.1f} {best[way] / after:12.1f}  {off[way]:.1e}{verdict}")
    return all(miss <= TOLERANCE for miss in off.values())


def main(build: str, kind: str) -> int:
    if kind != "cpu":
        return 0
    if not find_spec("scipy"):
        print("Left out: SciPy (pip install scipy, or set PYTHONS).")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        return 0 if compare(build, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""peers.py BUILD KIND: PPI beside Spectral Python on a CPU, or PyTorch on a GPU.

The method is compare.c's: five turns each, of which the best median counts. All get our skewers,
made here from the manual's formulas, so their votes can be compared with ours.
"""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import numpy as np

TURNS, BANDS, GOLDEN = 5, 224, 0x9E3779B9
NEAR_TIES = 0.002  # the share of the votes that the rounding of float32 may move

Lap = Callable[[], tuple[float, np.ndarray]]  # one run: its seconds, and the votes


def scramble(number: np.ndarray) -> np.ndarray:
    x = number.astype(np.uint32)
    x = (x ^ x >> 16) * np.uint32(0x85EBCA6B)
    x = (x ^ x >> 13) * np.uint32(0xC2B2AE35)
    return x ^ x >> 16


def make_skewers(count: int, seed: int = 1) -> np.ndarray:
    of_skewer = scramble(scramble(np.array([seed - GOLDEN])) + np.arange(count))[:, None]

    def uniform(window: int) -> np.ndarray:
        of_window = scramble(scramble(np.array([seed + GOLDEN])) + window)
        bits = scramble((of_window + np.arange(BANDS) * GOLDEN) ^ of_skewer) | 1
        return bits.view(np.int32).astype(np.float32).astype(np.float64) / 2**31

    gaussian = np.sqrt(-2 * np.log(np.abs(uniform(0)))) * np.cos(np.pi * uniform(1))
    return gaussian.astype(np.float32)


def spectral_laps(cube: np.ndarray, skewers: np.ndarray) -> dict[str, Lap]:
    import spectral

    doubles = cube.astype(np.float64)  # it works in doubles, and would convert for each skewer

    def lap() -> tuple[float, np.ndarray]:
        ours = mock.patch("numpy.random.rand", side_effect=list(skewers.astype(np.float64) + 0.5))
        with ours, contextlib.redirect_stdout(io.StringIO()):
            start = time.perf_counter()
            votes = spectral.ppi(doubles, len(skewers), centered=True)
            return time.perf_counter() - start, votes.ravel()

    return {f"Spectral Python {spectral.__version__}": lap}


def torch_laps(cube: np.ndarray, skewers: np.ndarray) -> dict[str, Lap]:
    import torch

    pixels = torch.from_numpy(cube.reshape(-1, BANDS)).cuda()
    floats = (
        torch.from_numpy(skewers).cuda(),
        pixels.T.contiguous(),
        torch.empty(len(skewers), len(pixels), device="cuda"),
    )
    halves = tuple(matrix.half() for matrix in floats)

    def lap(batch: int, kind: str) -> tuple[float, np.ndarray]:
        rows, columns, room = halves if kind == "halves" else floats
        torch.set_float32_matmul_precision("high" if kind == "TF32" else "highest")
        torch.cuda.synchronize()
        start = time.perf_counter()
        winners = []
        for some in rows.split(batch):
            projections = torch.mm(some, columns, out=room[: len(some)])
            winners += [projections.argmax(1), projections.argmin(1)]
        votes = torch.bincount(torch.cat(winners), minlength=len(pixels))
        torch.cuda.synchronize()
        return time.perf_counter() - start, votes.cpu().numpy()

    return {
        f"PyTorch {torch.__version__} {kind}, {batch} at once": lambda b=batch, k=kind: lap(b, k)
        for kind in ("fp32", "TF32", "halves")
        for batch in (1024, 2560, len(skewers))
    }


def compare(build: str, kind: str, folder: Path) -> bool:
    """Prints the table, and returns whether all that work in floats agree with us."""
    lines, samples, count, repeats = (200, 200, 1000, 1) if kind == "cpu" else (614, 512, 10000, 11)
    data, out, side = folder / "cube.img", folder / "votes.hdr", str(lines)
    subprocess.run(
        [f"{build}/ch06_hyperspectral/generate", "cube", data, side, str(BANDS)], check=True
    )
    cube = np.fromfile(data, np.float32).reshape(lines, lines, BANDS)[:, :samples].copy()
    cube.tofile(data)
    command = [f"{build}/hyperspectral", "ppi", f"--iterations={count}", "--time", "--repeat=11"]
    command += [f"--shape={lines}x{samples}x{BANDS}", "--type=f32", "--interleave=bip", data, out]

    laps = (spectral_laps if kind == "cpu" else torch_laps)(cube, make_skewers(count))
    best = dict.fromkeys(["fast", *laps], np.inf)
    moved = dict.fromkeys(best, 0)
    for _ in range(TURNS):
        ours = subprocess.run(command, capture_output=True, text=True, check=True)
        report = dict(line.split(" ", 1) for line in ours.stderr.splitlines())
        best["fast"] = min(best["fast"], float(report["compute_ms"]))
        votes = np.fromfile(out.with_suffix(".img"), np.uint32).astype(np.int64)
        for who, lap in laps.items():
            runs = [lap() for _ in range(repeats)]
            best[who] = min(best[who], 1e3 * statistics.median(run[0] for run in runs))
            moved[who] = max(moved[who], *(np.abs(run[1] - votes).sum() // 2 for run in runs))

    print(f"\nppi, {lines} x {samples} x {BANDS}, {count} skewers, on {report['device']}")
    print(f"  {'':44} {'ms':>9} {'time / fast':>12}  votes that differ, of {2 * count}")
    exact = [who for who in best if "TF32" not in who and "halves" not in who]
    wrong = [who for who in exact if moved[who] > NEAR_TIES * 2 * count]
    for who, ms in best.items():
        verdict = "  WRONG RESULT" if who in wrong else ""
        print(f"  {who:44} {ms:9.3f} {ms / best['fast']:12.2f}  {moved[who]}{verdict}")
    return not wrong


def main(build: str, kind: str) -> int:
    if kind == "cpu" and not find_spec("spectral"):
        print("Left out: Spectral Python (pip install spectral, or set PYTHONS).")
        return 0
    if kind != "cpu" and not (find_spec("torch") and __import__("torch").cuda.is_available()):
        print("Left out: PyTorch with CUDA (pip install torch, or set PYTHONS).")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        return 0 if compare(build, kind, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

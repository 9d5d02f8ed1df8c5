"""peers.py BUILD KIND: `dft forward` beside MKL and ducc, which are for a CPU.

The method is compare.c's: five turns each, of which the best median of 11 counts, or of 3
for the largest shapes. A peer has all cores, and its plan is made off the clock.
"""

import ctypes
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from importlib import metadata

import numpy as np

TURNS = 5
SHAPES = [(side,) * 2 for side in (512, 1024, 2048, 4096, 2039, 4093)]
SHAPES += [(side,) * 3 for side in (64, 128, 256)]

Work = Callable[[], object]


def mkl_plan(source: np.ndarray, bins: np.ndarray, cleanup: ExitStack) -> Work:
    path = next(file for file in metadata.files("mkl") if file.name.startswith("libmkl_rt."))
    mkl, plan = ctypes.CDLL(str(path.locate())), ctypes.c_void_p()
    complex_domain, placement, in_place, not_in_place = 32, 11, 43, 44  # from mkl_dfti.h
    sides = (ctypes.c_long * source.ndim)(*source.shape)
    mkl.DftiCreateDescriptor_s_md(ctypes.byref(plan), complex_domain, source.ndim, sides)
    mkl.DftiSetValue(plan, placement, in_place if source is bins else not_in_place)
    mkl.DftiCommitDescriptor(plan)
    cleanup.callback(mkl.DftiFreeDescriptor, ctypes.byref(plan))
    return lambda: mkl.DftiComputeForward(plan, source.ctypes, bins.ctypes)


def ducc_plan(source: np.ndarray, bins: np.ndarray, _: ExitStack) -> Work:
    import ducc0

    return lambda: ducc0.fft.c2c(source, out=bins, nthreads=0)


PLANS = {"mkl": mkl_plan, "ducc0": ducc_plan}  # by their packages' names


def aligned_like(signal: np.ndarray) -> np.ndarray:
    """NumPy's own arrays need not start at a cache line, which would slow the peers."""
    room = np.empty(signal.nbytes + 4096, np.uint8)
    return (
        room[-room.ctypes.data % 4096 :][: signal.nbytes].view(signal.dtype).reshape(signal.shape)
    )


def peer_turn(
    package: str, in_place: bool, signal: np.ndarray, repeats: int
) -> tuple[float, np.ndarray]:
    source = aligned_like(signal)
    bins, laps = source if in_place else aligned_like(signal), []
    with ExitStack() as cleanup:
        work = PLANS[package](source, bins, cleanup)
        for lap in range(1 + repeats):
            if in_place or lap == 0:
                source[...] = signal
            start = time.perf_counter()
            work()
            laps.append(time.perf_counter() - start)
    return 1e3 * statistics.median(laps[1:]), bins


def compare(program: str, packages: list[str], shape: tuple[int, ...]) -> bool:
    """Prints the table, and returns whether all are close to NumPy's result in doubles."""
    random = np.random.default_rng(1)
    signal = random.uniform(-1, 1, (*shape, 2)).astype(np.float32).view(np.complex64)[..., 0]
    expected = np.fft.fftn(signal.astype(np.complex128)).ravel()
    text, repeats = "x".join(map(str, shape)), 3 if signal.size > 1 << 23 else 11
    turns: dict[str, list[tuple[float, float]]] = {}

    def record(who: str, ms: float, bins: np.ndarray) -> None:
        error = np.sqrt(np.sum(abs(bins.ravel() - expected) ** 2) / np.sum(abs(expected) ** 2))
        turns.setdefault(who, []).append((ms, error))
        time.sleep(0.3)  # MKL's threads spin for 0.2 s

    with tempfile.NamedTemporaryFile() as file:
        signal.tofile(file.name)
        words = [program, "forward", f"--shape={text}", "--time", f"--repeat={repeats}"]
        for _ in range(TURNS):
            ours = subprocess.run([*words, file.name, "-"], capture_output=True, check=True)
            report = dict(line.split(" ", 1) for line in ours.stderr.decode().splitlines())
            record("fast", float(report["compute_ms"]), np.frombuffer(ours.stdout, np.complex64))
            for package in packages:
                for in_place in (False, True):
                    who = f"{package} {metadata.version(package)}" + ", in place" * in_place
                    record(who, *peer_turn(package, in_place, signal, repeats))

    print(f"\nfft, {text}, on {report['device']}")
    print(f"  {'':44} {'ms':>9} {'time / fast':>12}  relative error")
    all_right = True
    for who, results in turns.items():
        ms, error = min(results)[0], np.max([error for _, error in results])
        right = bool(error <= 2e-6)
        line = f"  {who:44} {ms:9.3f} {ms / min(turns['fast'])[0]:12.2f}  {error:.2g}"
        print(line + ("" if right else "  WRONG RESULT"), flush=True)
        all_right &= right
    return all_right


def main(build: str, kind: str) -> int:
    if kind != "cpu":
        print("MKL and ducc run on a CPU: set OPENCL_DEVICE=cpu.")
        return 0
    installed = {package.name for package in metadata.distributions()}
    for package in PLANS.keys() - installed:
        print(f"Left out: {package} (pip install {package}, or set PYTHONS).")
    packages = [package for package in PLANS if package in installed]
    results = [compare(f"{build}/dft", packages, shape) for shape in SHAPES if packages]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

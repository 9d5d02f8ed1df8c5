"""ch04_kth.py BUILD KIND: `kth` beside NumPy on a CPU, or beside PyTorch on a GPU.

The method is compare.c's: five turns each, of which the best median of 11 counts, or of 3
for many ranks.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

TURNS, REPEATS, COUNT = 5, 11, 1 << 26

Lap = Callable[[], tuple[float, list[float]]]  # one run: its seconds, and the values found


def numpy_laps(values: np.ndarray, ranks: list[int]) -> dict[str, Lap]:
    copy = np.empty_like(values)

    def lap(work: Callable[[], None]) -> tuple[float, list[float]]:
        copy[:] = values  # in place is NumPy's quickest, and the copy is off the clock
        start = time.perf_counter()
        work()
        return time.perf_counter() - start, copy[ranks].tolist()

    if len(ranks) > 1:  # where its partition is slower than its sort
        return {f"NumPy {np.__version__} sort": lambda: lap(copy.sort)}
    return {f"NumPy {np.__version__} partition": lambda: lap(lambda: copy.partition(ranks[0]))}


def torch_laps(values: np.ndarray, ranks: list[int]) -> dict[str, Lap]:
    import torch

    tensor, k = torch.from_numpy(values).cuda(), ranks[0] + 1

    def lap(work: Callable[[], torch.Tensor]) -> tuple[float, list[float]]:
        torch.cuda.synchronize()
        start = time.perf_counter()
        result = work()
        torch.cuda.synchronize()
        seconds = time.perf_counter() - start
        return seconds, result[ranks].tolist() if len(ranks) > 1 else [result.max().item()]

    works = {"kthvalue": lambda: tensor.kthvalue(k).values}
    if k == (len(values) + 1) // 2:
        works["median"] = tensor.median
    works["topk"] = lambda: tensor.topk(k, largest=False, sorted=False).values
    if len(ranks) > 1:
        works = {"sort": lambda: tensor.sort().values}
    return {
        f"PyTorch {torch.__version__} {name}": lambda work=work: lap(work)
        for name, work in works.items()
    }


def compare(program: str, kind: str, name: str, values: np.ndarray, ks: list[int]) -> bool:
    """Prints the table, and returns whether all found the values that a sort finds."""
    ranks = [k - 1 for k in ks]
    laps = (numpy_laps if kind == "cpu" else torch_laps)(values, ranks)
    turns: dict[str, list[tuple[float, list[float]]]] = {who: [] for who in ["fast", *laps]}
    repeats = REPEATS if len(ks) == 1 else 3
    with tempfile.NamedTemporaryFile() as file:
        values.tofile(file.name)
        flags = [f"--k={','.join(map(str, ks))}", f"--raw={name}", "--time", f"--repeat={repeats}"]
        for _ in range(TURNS):
            ours = subprocess.run(
                [program, *flags, file.name], capture_output=True, text=True, check=True
            )
            report = dict(line.split(" ", 1) for line in ours.stderr.splitlines())
            turns["fast"].append(
                (float(report["compute_ms"]), list(map(float, ours.stdout.split())))
            )
            for who, lap in laps.items():
                runs = [lap() for _ in range(1 + repeats)][1:]
                turns[who].append((1e3 * statistics.median(run[0] for run in runs), runs[-1][1]))

    wanted = f"K = {ks[0]}" if len(ks) == 1 else f"{len(ks)} ranks"
    print(f"\nselect {name}, {wanted} of {len(values)} values, on {report['device']}")
    print(f"  {'':44} {'ms':>9} {'time / fast':>12}")
    expected, all_right = np.sort(values)[ranks], True
    for who, results in turns.items():
        ms = min(results)[0]
        right = all(np.array_equal(np.array(found, values.dtype), expected) for _, found in results)
        verdict = "" if right else "  WRONG RESULT"
        print(f"  {who:44} {ms:9.3f} {ms / min(turns['fast'])[0]:12.2f}{verdict}", flush=True)
        all_right &= right
    return all_right


def main(build: str, kind: str) -> int:
    if kind != "cpu" and not (find_spec("torch") and __import__("torch").cuda.is_available()):
        print("Left out: PyTorch with CUDA (pip install torch, or set PYTHONS).")
        return 0
    random = np.random.default_rng(1)
    integers = random.integers(-(2**31), 2**31, COUNT, dtype=np.int32)
    floats = random.standard_normal(COUNT, dtype=np.float32)
    cases = [
        ("i32", integers, [COUNT // 2]),
        ("f32", floats, [COUNT // 2]),
        ("i32", integers, [1000]),
    ]
    for parts in (100, 1025):
        cases.append(("i32", integers, [COUNT * i // parts for i in range(1, parts)]))
    results = [compare(f"{build}/kth", kind, *case) for case in cases]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Run the benchmarks and print their tables. Exits 1 if a target is missed or answers differ."""

import argparse
import os
import platform
import sys
from importlib import import_module

from benchmarks.harness import ROOT, DisagreementError, use_one_core, use_own_cache
from benchmarks.markdown import replace_table, table

PAGE = ROOT / "docs" / "performance.md"


def main() -> int:
    files = sorted((ROOT / "benchmarks").glob("bench_*.py"))
    known = [file.stem.removeprefix("bench_") for file in files]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md too")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(known)}")
    if os.name != "posix":
        parser.error("the benchmarks need Linux or macOS, as Storm does")
    use_one_core()
    use_own_cache()
    _publish("machine", _machine(), write=arguments.write)
    passed = [_run(name, write=arguments.write) for name in arguments.names or known]
    return 0 if all(passed) else 1


def _run(name: str, *, write: bool) -> bool:
    try:
        rows = import_module(f"benchmarks.bench_{name}").run()
    except ModuleNotFoundError as error:
        print(f"{name}: {error}; run `pip install --group benchmarks`", file=sys.stderr)
        return False
    except (DisagreementError, RuntimeError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return False
    _publish(name, table(rows), write=write)
    return all(row.met for row in rows)


def _publish(name: str, text: str, *, write: bool) -> None:
    print(f"## {name}\n\n{text}\n", flush=True)
    if write:
        page = replace_table(PAGE.read_text(encoding="utf-8"), name, text)
        PAGE.write_text(page, encoding="utf-8")


def _machine() -> str:
    return (
        f"Measured on {platform.system()} {platform.machine()} with {os.cpu_count()} cores"
        f"{_processor()}, under Python {platform.python_version()}."
    )


def _processor() -> str:
    try:
        with open("/proc/cpuinfo", encoding="utf-8") as lines:  # noqa: PTH123
            model = next(line for line in lines if line.startswith("model name"))
    except (OSError, StopIteration):
        return ""
    return f" ({model.partition(':')[2].strip()})"


if __name__ == "__main__":
    sys.exit(main())

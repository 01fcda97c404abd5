"""matrixc's speed beside its peers. Run `python -m benchmarks [NAME...]` from the checkout.

Each `bench_NAME.py` here is a benchmark, with a function `run() -> list[Comparison]`.
"""

"""Solves a large linear system `x = b + step(x)`, by BiCGSTAB with iterative refinement.

SciPy has no build that the playground can install, so this needs only numpy.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from matrixc.core.progress import tick
from matrixc.matrix.odds.markov import Floats

_ROUNDS, _STEPS, _STEPS_A_TOLERANCE = 10, 500, 8
# Past this many steps, a float cannot tell one more from none, and further rounds only diverge.
_HOPELESS = 1e15


@np.errstate(all="ignore")
def refine(
    estimate: Floats,
    residual: Callable[[], Floats],
    step: Callable[[Floats], Floats],
    tolerance: Callable[[Floats], tuple[Floats, float]],
) -> bool:
    """Improve an estimate in place, and return whether it has become precise enough.

    `residual` gives that of the estimate. For a correction to it, `tolerance` gives the error
    allowed, and the factor by which the error can exceed the residual.
    """
    left = residual()
    for _ in range(_ROUNDS):
        for count, (correction, expected) in enumerate(islice(_bicgstab(step, left), _STEPS)):
            # The first row, and a tolerance that is a little stale, rule out most steps cheaply.
            if count % _STEPS_A_TOLERANCE == 0:
                tick()
                allowed, factor = tolerance(correction)
            if (np.abs(expected[0]) * factor <= allowed).all():
                allowed, factor = tolerance(correction)
                if (np.abs(expected) * factor <= allowed).all():
                    break
        estimate += correction
        left = residual()
        # In a slow chain the residual cannot fall below rounding, but the corrections still do.
        is_settled = np.abs(correction) + np.abs(expected) * factor <= 2 * allowed
        if (np.abs(left) * factor <= allowed).all() or is_settled.all():
            return True
        if not factor < _HOPELESS:
            break
    return False


def _bicgstab(step: Callable[[Floats], Floats], b: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Yield each iterate with its residual, until the method breaks down."""
    x, r, p = np.zeros_like(b), b.copy(), b.copy()
    rho = float(np.vdot(b, r))
    yield x, r
    with suppress(ZeroDivisionError):
        while True:
            v = p - step(p)
            alpha = rho / float(np.vdot(b, v))
            x += alpha * p
            r -= alpha * v
            yield x, r
            t = r - step(r)
            omega = float(np.vdot(t, r)) / float(np.vdot(t, t))
            x += omega * r
            r -= omega * t
            yield x, r
            previous, rho = rho, float(np.vdot(b, r))
            p -= omega * v
            p *= rho / previous * alpha / omega
            p += r

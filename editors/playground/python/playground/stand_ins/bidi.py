"""The algorithm in Python that python-bidi keeps beside its native one."""

from bidi.algorithm import get_base_level, get_display

__all__ = ["get_base_level", "get_display"]

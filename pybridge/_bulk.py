"""Where stored pickles look for Outcome."""

from pybridge.engine import Outcome

__all__ = ["Outcome"]

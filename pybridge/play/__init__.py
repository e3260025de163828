"""Private: the local server of `pybridge play`, and in page/ the page itself.

Each puzzle has a module here, listed in `_opening.PUZZLES`, and its tabs are listed
in page/app.js. The module has a NAME, `entries(text, source)`, `for_page(puzzle)`, its
reverse `from_page`, and QUESTIONS. A question is a function whose parameters are the
fields of a request. It gives JSON or bytes.
"""

from pybridge.play._opening import opened
from pybridge.play._server import listening, serve

__all__ = ["listening", "opened", "serve"]

"""Private: the local server of `pybridge play`, and in page/ the page itself.

A puzzle of kinds.py is on the page if it has a module `_NAME.py` here and a script
`page/NAME.js`. The module has `entries(text, source)`, `for_page(puzzle)`, and
QUESTIONS: functions from the JSON of a request to JSON or bytes.
"""

from pybridge.play._questions import opened
from pybridge.play._server import listening, serve

__all__ = ["listening", "opened", "serve"]

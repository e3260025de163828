import os
import signal

# Containers often set this, and each of some hundred processes would compile afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell starts background jobs with Ctrl-C ignored, and the tests of it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)

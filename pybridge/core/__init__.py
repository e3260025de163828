"""Private: what every other package stands on. Knows neither Prolog nor a puzzle.

`entries`, `svg` and `term_reader` are imported only by those who need them.
"""

from pybridge.core._arguments import (
    as_integer as as_integer,
    as_list as as_list,
    checked_integer as checked_integer,
    fresh_seed as fresh_seed,
)
from pybridge.core._english import (
    counted as counted,
    listed as listed,
    one_line as one_line,
    printable as printable,
    quoted as quoted,
    shown as shown,
)
from pybridge.core._errors import (
    InputError as InputError,
    PrologError as PrologError,
    PrologNotFoundError as PrologNotFoundError,
    PrologWarning as PrologWarning,
    PybridgeError as PybridgeError,
    TimeLimitError as TimeLimitError,
    keeping_solutions as keeping_solutions,
    os_reason as os_reason,
)
from pybridge.core._files import (
    check_writable as check_writable,
    clean as clean,
    read_pieces as read_pieces,
    read_stream as read_stream,
    read_text as read_text,
    write_whole as write_whole,
)
from pybridge.core._paths import (
    PROLOG as PROLOG,
    PUZZLES as PUZZLES,
    prolog_file as prolog_file,
)
from pybridge.core._storing import (
    json_fields as json_fields,
    publish as publish,
    to_json as to_json,
)

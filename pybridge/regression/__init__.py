"""Private: cases, and comparing a program's answers with them.

`find_cases` lists the cases in files, and `run_case` runs one. A Runner runs a
student's Program, and each kind of case has a Check that judges what it gives.
"""

from pybridge.regression._cases import find_cases as find_cases, select as select
from pybridge.regression._goals import (
    Comparison as Comparison,
    GoalCheck as GoalCheck,
    UnitTestCheck as UnitTestCheck,
)
from pybridge.regression._hexiom import HexiomCheck as HexiomCheck
from pybridge.regression._model import (
    EXTRA as EXTRA,
    REQUIRED as REQUIRED,
    Case as Case,
    Check as Check,
    Fault as Fault,
    Faults as Faults,
    Mark as Mark,
    Result as Result,
    excerpt as excerpt,
    fault_of as fault_of,
)
from pybridge.regression._nurikabe import NurikabeCheck as NurikabeCheck
from pybridge.regression._program import (
    LOAD_SECONDS as LOAD_SECONDS,
    Files as Files,
    Program as Program,
    ProgramError as ProgramError,
    Runner as Runner,
    check_confinement as check_confinement,
    indicator as indicator,
)
from pybridge.regression._reports import (
    as_json as as_json,
    as_junit as as_junit,
    by_program as by_program,
    score as score,
)
from pybridge.regression._running import judge as judge, run_case as run_case

"""The entry files in plain swipl. pybridge.testing collects the .plt files."""

from support.command import run

from pybridge import prolog_file

SWIPL = ["swipl", "-f", "none", "--on-error=status", "--on-warning=status"]


def test_entry_files_load_together_in_silence():
    files = map(prolog_file, ["nurikabe", "hexiom", "tiles", "nurikabe_assist"])
    done = run([*SWIPL, "-q", "-g", "halt", *files])
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_an_inference_limit_does_not_leave_the_learner_half_loaded():
    case = "nurikabe(7, 7, [type(6,6,7), type(2,6,6), type(7,1,5), type(3,1,16)], _)"
    goal = f"""
        forall(between(1, 20, Step),
               ( Limit is 20_000 * Step,
                 call_with_inference_limit(forall({case}, true), Limit, _)
               )),
        aggregate_all(count, {case}, Count),
        print(Count)"""
    done = run([*SWIPL, "-q", "-g", goal, "-t", "halt", prolog_file("nurikabe")])
    assert (done.stdout, done.stderr) == ("15", "")

import pytest

# A 2 in the corner of a 2x2 board grows right or down; a 5 does not fit.
CASES = {
    "two.nurikabe": "solve(2,2,[type(1,1,2)]).",
    "two.expected": "2`\nXX\n\n2X\n`X\n",
    "one.nurikabe": "1 .\n. .\n",
    "one.expected": "% tags: extra, tiny\n1X\nXX\n",
    "none.nurikabe": "solve(2,2,[type(1,1,5)]).",
    "none.expected": "no solution\n",
    "triangle.hexiom": "solver(0,0,3,0,0,0,0,4,4,"
    "[[7,7,7,7],[7,_,_,7],[7,7,_,7],[7,7,7,7]]).",
    "triangle.expected": "solvable\n",
    "odd.hexiom": "solver(0,1,0,0,0,0,0,4,3,[[7,7,7,7],[7,_,_,7],[7,7,7,7]]).",
    "odd.expected": "no solution\n",
}


@pytest.fixture
def cases(tmp_path):
    folder = tmp_path / "cases"
    folder.mkdir()
    for name, text in CASES.items():
        (folder / name).write_text(text)
    return folder

"""Programs as students hand them in, right or with one fault each."""

import io
import zipfile

from support.command import ROOT

PROLOG = ROOT / "prolog"
NURIKABE = (PROLOG / "nurikabe" / "simple.pl").read_text()
HEXIOM = (PROLOG / "hexiom" / "simple.pl").read_text()
TILES = (ROOT / "tests" / "regression" / "student_tiles.pl").read_text()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        (folder / name).write_bytes(data)
    return folder


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def nurikabe_calling(body):
    """A solve(W, H, Clues) that may call the right one as plain(W, H, Clues)."""
    return f"""
:- use_module('{PROLOG}/nurikabe/simple', [solve/3 as plain]).
:- use_module('{PROLOG}/nurikabe/rules').
solve(W, H, Clues) :- {body}.
"""


def nurikabe_forgetting(rule):
    """Tries every filling of a small board, and is right on the larger ones."""
    body = f"""W * H > 15 -> plain(W, H, Clues) ;
    findall(Row, (between(1, H, _), length(Row, W)), Rows),
    maplist(put(Rows), Clues), term_variables(Rows, Cells), fill(Cells),
    \\+ (broken_rule(Rows, Rule, _), Rule \\== {rule}),
    forall(member(Row, Rows), (forall(member(C, Row), show(C)), nl)), nl"""
    return f"""{nurikabe_calling(body)}
put(Rows, type(X, Y, N)) :- nth1(Y, Rows, Row), nth1(X, Row, N).
fill([]).
fill([Cell|Cells]) :- member(Cell, [wall, room]), fill(Cells).
show(Cell) :- memberchk(Cell-Text, [wall-'X', room-'`', Cell-Cell]), write(Text).
"""


def hexiom_forgetting(excused):
    """Tries every placing of the tiles. `excused` defines excused(Fault, Puzzle)."""
    return f"""
:- use_module('{PROLOG}/hexiom/rules').
solver(A, B, C, D, E, F, G, _, _, Grid) :-
    Counts = [A, B, C, D, E, F, G],
    copy_term(Grid, Given), term_variables(Grid, Open), append(Grid, Cells),
    include(nonvar, Cells, Fixed),
    findall(V, (nth0(V, Counts, N), between(1, N, _)), Tiles),
    foldl(take, Fixed, Tiles, Stock), foldl(take, Open, Stock, _),
    \\+ (broken_rule(Counts, even, Grid, Fault), \\+ excused(Fault, Given)).
take(7, Stock, Stock).
take(V, Stock0, Stock) :- sort(Stock0, Vs), member(V, Vs), selectchk(V, Stock0, Stock).
{excused}
"""


def hexiom_calling(body):
    """A solver/10 that may call the right one as call(Plain, W, H, Grid)."""
    return f"""
:- use_module('{PROLOG}/hexiom/simple', [solver/10 as right]).
solver(A, B, C, D, E, F, G, W, H, Grid) :- Plain = right(A, B, C, D, E, F, G), {body}.
"""


# Mirrored, a grid of the odd stagger is one of the even stagger.
ODD_HEXIOM = hexiom_calling("maplist(reverse, Grid, Even), call(Plain, W, H, Even)")

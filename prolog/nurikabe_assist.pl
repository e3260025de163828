:- module(nurikabe_assist,
          [ nurikabe_check/4,           % +Width, +Height, +Clues, -Findings
            nurikabe_hint/4,            % +Width, +Height, +Clues, -Step
            nurikabe_explain/5,         % +Width, +Height, +Clues, -Steps, -End
            nurikabe_generate/4         % +Width, +Height, +Options, -Clues
          ]).
:- reexport(nurikabe).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(nurikabe/check, [finding/3]).
:- use_module(nurikabe/explain, [explanation_step/2, hint_step/2]).
:- use_module(nurikabe/generate, [generated/4]).
:- use_module(nurikabe/puzzle, [puzzle/4]).

/** <module> Check, hint, explain and generate Nurikabe

All of nurikabe.pl, and four predicates for setters and learners. Width,
Height and Clues, which may include marks, are as for nurikabe/4, and so are
their errors. A cell is X-Y. docs/nurikabe-assist.md lists the rules.

    ?- nurikabe_hint(4, 4, [type(1,1,2), type(3,1,2), type(4,4,5)], Step).
    Step = step(between_islands,
                "2,1 is a wall: it touches both the 2 at 1,1 and the 2 at 3,1.",
                [2-1], []).
*/

%!  nurikabe_check(+Width, +Height, +Clues:list, -Findings:list) is det.
%
%   Findings has those of these terms that apply. Only the first and the
%   last two depend on the marks.
%
%     - broken(Rule, Cells)
%       The board is finished and breaks Rule, as in broken_rule/3.
%     - solution(Rows)
%       A solution, as in nurikabe/4. There are at most two of these.
%     - solutions(Count)
%       Count is `none`, `unique` or `several`.
%     - difficulty(Difficulty)
%       The unique puzzle is `easy`, `medium` or `hard`.
%     - ambiguous(Cells)
%       Exactly these cells are not the same in all solutions.
%     - marks(completable)
%       Some solution has all the marks.
%     - marks(wrong(Cells))
%       No solution has all the marks, and none has any of those at Cells.

nurikabe_check(Width, Height, Clues, Findings) :-
    puzzle(Width, Height, Clues, Puzzle),
    findall(Finding, finding(Puzzle, Finding, _), Findings).

%!  nurikabe_hint(+Width, +Height, +Clues:list, -Step) is det.
%
%   Step is the simplest next deduction, step(Rule, Text, Walls, Rooms). If
%   there is none, it is the End of nurikabe_explain/5.

nurikabe_hint(Width, Height, Clues, Step) :-
    puzzle(Width, Height, Clues, Puzzle),
    hint_step(Puzzle, Full),
    plain_step(Full, Step).

%!  nurikabe_explain(+Width, +Height, +Clues:list, -Steps:list, -End) is det.
%
%   Steps decide, once each, the cells that are the same in all solutions.
%   End is one more step, whose rule tells why they stop: `solved`,
%   `ambiguous`, `no_solution`, or `mistake` with the corrected marks.

nurikabe_explain(Width, Height, Clues, Steps, End) :-
    puzzle(Width, Height, Clues, Puzzle),
    findall(Full, explanation_step(Puzzle, Full), Fulls),
    maplist(plain_step, Fulls, All),
    once(append(Steps, [End], All)).

plain_step(step(Rule, Text, Walls, Rooms, _, _),
           step(Rule, Text, Walls, Rooms)).

%!  nurikabe_generate(+Width, +Height, +Options:list, -Clues:list) is det.
%
%   Clues make a puzzle with exactly one solution. Options are
%
%     - difficulty(+Difficulty)
%       `easy`, `medium` (the default) or `hard`.
%     - seed(?Seed)
%       The same integer gives the same puzzle. If unbound, it is chosen.
%
%   @error domain_error if the size or the difficulty is out of
%          range, or the board is too small for the difficulty.

nurikabe_generate(Width, Height, Options, Clues) :-
    generated(Width, Height, Options, Clues).

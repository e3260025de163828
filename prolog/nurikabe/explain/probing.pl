:- module(nurikabe_explain_probing,
          [ probe/5,                    % +Effort, +Board, +Walls, +Rooms, ...
            shortest_probe/4            % +Board, +Walls, +Rooms, -Deduction
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset',
              [cell_count/2, cell_of/2, overlaps/2, without/3]).
:- use_module('../grid', [around/4]).
:- use_module(board,
              [ board_grid/2, board_rooms/2, board_unknown/2, board_walls/2,
                board_window/2, mark/4, narrow/3, survey/2
              ]).
:- use_module(reasoning,
              [apply_all/3, contradiction/3, deduction/4, prepared/3]).
:- set_prolog_flag(optimise, true).

/** <module> The hard rule: suppose the opposite, and see it fail

A _trial_ is trial(Kind, Cell, Start, Chain, End). It shows that Cell is of
Kind: Start is the board with Cell marked the other way, Chain lists the
deductions that follow, and End is Reason-Board, the contradiction that they
lead to and the board that shows it.

A trial goes in _rounds_, each of which makes all the deductions at hand.
That finds the nearest contradiction, but on the way it marks many cells
that play no part in it. For the reader, shortened/3 leaves those out, and
retold/2 makes the rest one at a time. The _pace_ of a trial is the number
of deductions in a round: `infinite` or 1.
*/

%   effort(?Effort, -Distance, -Rounds)
%
%   How far from its cell a trial looks, and for how long.

effort(glance, 2, 3).
effort(look, 4, 8).
effort(study, 9, 30).

%!  shortest_probe(+Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction proves one of Walls to be a wall, or one of Rooms a room, with
%   the least effort that will do and the shortest of a few chains.

shortest_probe(Board, Walls, Rooms, decided(Kind, Cell, probe(Chain, End))) :-
    effort(Effort, _, _),
    findall(Length-Short,
            ( limit(6, probe(Effort, Board, Walls, Rooms, Trial)),
              shortened(infinite, Trial, Short),
              Short = trial(_, _, _, Steps, _),
              length(Steps, Length)
            ),
            Trials),
    keysort(Trials, [_-Shortest|_]),
    !,
    retold(Shortest, trial(Kind, Cell, _, Chain, End)).

%!  probe(+Effort, +Board, +Walls, +Rooms, -Trial) is nondet.
%
%   Trial decides an unknown cell of Walls or of Rooms. Effort is `glance`,
%   `look` or `study`. Only a study tries the cells that touch no mark.

probe(Effort, Board0, Walls, Rooms, trial(Kind, Cell, Start, Chain, End)) :-
    effort(Effort, Distance, Rounds),
    survey(Board0, Board),
    board_grid(Board, Grid),
    worth_trying(Effort, Board, Tried),
    Cells is Tried /\ (Walls \/ Rooms),
    cell_of(Cells, Cell),
    around(Grid, Cell, Distance, Window),
    narrow(Window, Board, Near),
    (   overlaps(Cell, Walls),
        Kind = wall,
        mark(0, Cell, Near, Start)
    ;   overlaps(Cell, Rooms),
        Kind = room,
        mark(Cell, 0, Near, Start)
    ),
    refuted(infinite, Start, Window, Rounds, Chain, End).

worth_trying(Effort, Board, Cells) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_rooms(Board, Rooms),
    board_unknown(Board, Unknown),
    (   Effort == study
    ->  Cells = Unknown
    ;   Marked is Walls \/ Rooms,
        around(Grid, Marked, 1, Near),
        Cells is Near /\ Unknown
    ).

%   refuted(+Pace, +Board, +Allowed, +Rounds, -Chain, -End) is semidet.
%
%   Chain leads from Board to a contradiction within so many Rounds, and
%   marks only cells of Allowed.

refuted(Pace, Board0, Allowed, Rounds, Chain, End) :-
    once(round(Pace, Board0, Allowed, Board1, Outcome)),
    (   Outcome = contradiction(Reason)
    ->  Chain = [],
        End = Reason-Board1
    ;   Outcome = deductions(Deductions),
        Rounds > 0,
        apply_all(Deductions, Board1, Board),
        news(Deductions, Board1, 0, Steps),
        append(Steps, Later, Chain),
        Left is Rounds - 1,
        refuted(Pace, Board, Allowed, Left, Later, End)
    ).

round(Pace, Board0, Allowed, Board, Outcome) :-
    member(Level, [easy, medium]),
    prepared(Level, Board0, Board),
    (   contradiction(Level, Board, Reason)
    ->  Outcome = contradiction(Reason)
    ;   findall(Found,
                limit(Pace, deduction(Level, Board, Allowed, Found)),
                Deductions),
        Deductions \== [],
        Outcome = deductions(Deductions)
    ).

%   Each cell is credited to the first deduction that decides it. A step of
%   the chain is Deduction-Board, with the board that it was read from.

news([], _, _, []).
news([decided(Kind, Cells, Reason)|Deductions], Board, Seen0, Steps) :-
    without(Cells, Seen0, New),
    (   New =:= 0
    ->  Steps = Later
    ;   Steps = [decided(Kind, New, Reason)-Board|Later]
    ),
    Seen is Seen0 \/ New,
    news(Deductions, Board, Seen, Later).

%   shortened(+Pace, +Trial0, -Trial) is det.
%
%   Try to do without each cell of the chain in turn, from the last.

shortened(Pace, Trial0, Trial) :-
    Trial0 = trial(_, _, _, Chain, _),
    findall(Cell,
            ( member(decided(_, Cells, _)-_, Chain),
              cell_of(Cells, Cell)
            ),
            InOrder),
    reverse(InOrder, LastFirst),
    foldl(omit(Pace), LastFirst, Trial0, Trial).

omit(Pace, Omitted, Trial0, Trial) :-
    used_cells(Trial0, Used),
    (   overlaps(Used, Omitted),
        Allowed is Used xor Omitted,
        rerun(Pace, Allowed, Trial0, Shorter)
    ->  Trial = Shorter
    ;   Trial = Trial0
    ).

%   retold(+Trial0, -Trial) is det.
%
%   The deductions of a round are read from one board, so one may count on a
%   cell that the one before has just made a wall. In Trial each sees the
%   marks of all before it. That may take a few more cells, beside the others.
%   If even those do not suffice, Trial0 stands: it is still a sound proof.

retold(Trial0, Trial) :-
    Trial0 = trial(_, _, Start, _, _),
    board_grid(Start, Grid),
    board_window(Start, Window),
    used_cells(Trial0, Used),
    (   rerun(1, Used, Trial0, Retold)
    ->  Trial = Retold
    ;   around(Grid, Used, 1, Near),
        Allowed is Near /\ Window,
        rerun(1, Allowed, Trial0, Longer)
    ->  shortened(1, Longer, Trial)
    ;   Trial = Trial0
    ).

%   rerun(+Pace, +Allowed, +Trial0, -Trial) is semidet.
%
%   Trial proves the same as Trial0, and marks only cells of Allowed.

rerun(Pace, Allowed, trial(Kind, Cell, Start, _, _),
      trial(Kind, Cell, Start, Chain, End)) :-
    cell_count(Allowed, Rounds),
    refuted(Pace, Start, Allowed, Rounds, Chain, End).

used_cells(trial(_, _, Start, _, _-Last), Used) :-
    board_unknown(Start, Before),
    board_unknown(Last, After),
    Used is Before xor After.

:- module(nurikabe_probe,
          [ probe/5,                    % +Effort, +Sheet, +Walls, +Rooms, ...
            shortest_probe/4            % +Sheet, +Walls, +Rooms, -Deduction
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset').
:- use_module(reasoning).
:- use_module(shapes).
:- use_module(sheet).
:- set_prolog_flag(optimise, true).

/** <module> The hard rule: suppose the opposite, and see it fail

A _trial_ is trial(Kind, Cell, Start, Chain, End). It shows that Cell is of
Kind: Start is the sheet with Cell marked the other way, Chain lists the
deductions that follow, and End is Reason-Sheet, the contradiction that they
lead to and the sheet that shows it.

A trial goes in _rounds_, each of which makes all the deductions at hand.
That finds the nearest contradiction, but on the way it marks many cells
that play no part in it. shortened/2 leaves those out for the reader.
*/

%   effort(?Effort, -Distance, -Rounds)
%
%   How far from its cell a trial looks, and for how long.

effort(glance, 2, 3).
effort(look, 4, 8).
effort(study, 9, 30).

%!  shortest_probe(+Sheet, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction proves one of Walls to be a wall, or one of Rooms a room, with
%   the least effort that will do and the shortest of a few chains.

shortest_probe(Sheet, Walls, Rooms, decided(Kind, Cell, probe(Chain, End))) :-
    effort(Effort, _, _),
    findall(Length-Short,
            ( limit(6, probe(Effort, Sheet, Walls, Rooms, Trial)),
              shortened(Trial, Short),
              Short = trial(_, _, _, Steps, _),
              length(Steps, Length)
            ),
            Trials),
    keysort(Trials, [_-trial(Kind, Cell, _, Chain, End)|_]),
    !.

%!  probe(+Effort, +Sheet, +Walls, +Rooms, -Trial) is nondet.
%
%   Trial decides an unknown cell of Walls or of Rooms. Effort is `glance`,
%   `look` or `study`. Only a study tries the cells that touch no mark.

probe(Effort, Sheet0, Walls, Rooms, trial(Kind, Cell, Start, Chain, End)) :-
    effort(Effort, Distance, Rounds),
    survey(Sheet0, Sheet),
    sheet_grid(Sheet, Grid),
    worth_trying(Effort, Sheet, Tried),
    Cells is Tried /\ (Walls \/ Rooms),
    cell_of(Cells, Cell),
    around(Grid, Cell, Distance, Window),
    narrow(Window, Sheet, Near),
    (   overlaps(Cell, Walls),
        Kind = wall,
        mark(0, Cell, Near, Start)
    ;   overlaps(Cell, Rooms),
        Kind = room,
        mark(Cell, 0, Near, Start)
    ),
    refuted(Start, Window, Rounds, Chain, End).

worth_trying(Effort, Sheet, Cells) :-
    sheet_grid(Sheet, Grid),
    sheet_walls(Sheet, Walls),
    sheet_rooms(Sheet, Rooms),
    sheet_unknown(Sheet, Unknown),
    (   Effort == study
    ->  Cells = Unknown
    ;   Marked is Walls \/ Rooms,
        around(Grid, Marked, 1, Near),
        Cells is Near /\ Unknown
    ).

%   refuted(+Sheet, +Allowed, +Rounds, -Chain, -End) is semidet.
%
%   Chain leads from Sheet to a contradiction within so many Rounds, and
%   marks only cells of Allowed.

refuted(Sheet0, Allowed, Rounds, Chain, End) :-
    once(round(Sheet0, Allowed, Sheet1, Outcome)),
    (   Outcome = contradiction(Reason)
    ->  Chain = [],
        End = Reason-Sheet1
    ;   Outcome = deductions(Deductions),
        Rounds > 0,
        apply_all(Deductions, Sheet1, Sheet),
        news(Deductions, Sheet1, 0, Steps),
        append(Steps, Later, Chain),
        Left is Rounds - 1,
        refuted(Sheet, Allowed, Left, Later, End)
    ).

round(Sheet0, Allowed, Sheet, Outcome) :-
    member(Level, [easy, medium]),
    prepared(Level, Sheet0, Sheet),
    (   contradiction(Level, Sheet, Reason)
    ->  Outcome = contradiction(Reason)
    ;   findall(Found, deduction(Level, Sheet, Allowed, Found), Deductions),
        Deductions \== [],
        Outcome = deductions(Deductions)
    ).

%   Each cell is credited to the first deduction that decides it. A step of
%   the chain is Deduction-Sheet, with the sheet that it was read from.

news([], _, _, []).
news([decided(Kind, Cells, Reason)|Deductions], Sheet, Seen0, Steps) :-
    without(Cells, Seen0, New),
    (   New =:= 0
    ->  Steps = Later
    ;   Steps = [decided(Kind, New, Reason)-Sheet|Later]
    ),
    Seen is Seen0 \/ New,
    news(Deductions, Sheet, Seen, Later).

%   shortened(+Trial0, -Trial) is det.
%
%   Try to do without each cell of the chain in turn, from the last.

shortened(Trial0, Trial) :-
    Trial0 = trial(_, _, _, Chain, _),
    findall(Cell,
            ( member(decided(_, Cells, _)-_, Chain),
              cell_of(Cells, Cell)
            ),
            InOrder),
    reverse(InOrder, LastFirst),
    foldl(omit, LastFirst, Trial0, Trial).

omit(Omitted, Trial0, Trial) :-
    Trial0 = trial(Kind, Cell, Start, _, _-Last),
    sheet_unknown(Start, Before),
    sheet_unknown(Last, After),
    Used is Before xor After,
    cell_count(Used, Rounds),
    (   overlaps(Used, Omitted),
        Allowed is Used xor Omitted,
        refuted(Start, Allowed, Rounds, Chain, End)
    ->  Trial = trial(Kind, Cell, Start, Chain, End)
    ;   Trial = Trial0
    ).

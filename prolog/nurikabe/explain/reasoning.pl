:- module(nurikabe_reasoning,
          [ deduction/4,                % +Level, +Sheet, +Wanted, -Deduction
            contradiction/3,            % +Level, +Sheet, -Reason
            prepared/3,                 % +Level, +Sheet0, -Sheet
            apply_all/3,                % +Deductions, +Sheet0, -Sheet
            settle/3,                   % +Level, +Sheet0, -Sheet
            difficulty/2                % +Sheet, -Difficulty
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../shared/bitset', [overlaps/2, without/3]).
:- use_module(distant, [distant_contradiction/2, distant_deduction/4]).
:- use_module(local, [local_contradiction/2, local_deduction/4]).
:- use_module(sheet, [mark/4, sheet_unknown/2, sheet_window/2, survey/2]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the rules, and grading a puzzle by those it needs

A _deduction_ is decided(Kind, Cells, Reason), where Kind is `wall` or
`room`. The _level_ of a rule is `easy` (local.pl) or `medium` (distant.pl).
*/

%!  prepared(+Level, +Sheet0, -Sheet) is det.
%
%   Sheet is Sheet0, ready for the rules of Level.

prepared(easy, Sheet, Sheet).
prepared(medium, Sheet0, Sheet) :-
    survey(Sheet0, Sheet).

%!  deduction(+Level, +Sheet, +Wanted, -Deduction) is nondet.
%
%   A rule of Level decides cells of Wanted, a part of the prepared Sheet's
%   window. The simplest rules come first.

deduction(Level, Sheet, Wanted, decided(Kind, Cells, Reason)) :-
    rule(Level, Sheet, Kind, Found, Reason),
    Cells is Found /\ Wanted,
    Cells =\= 0.

rule(easy, Sheet, Kind, Cells, Reason) :-
    local_deduction(Sheet, Kind, Cells, Reason).
rule(medium, Sheet, Kind, Cells, Reason) :-
    distant_deduction(Sheet, Kind, Cells, Reason).

%!  contradiction(+Level, +Sheet, -Reason) is nondet.
%
%   The rules of Level show that the prepared Sheet has no solution.

contradiction(easy, Sheet, Reason) :-
    local_contradiction(Sheet, Reason).
contradiction(medium, Sheet, Reason) :-
    distant_contradiction(Sheet, Reason).

%!  apply_all(+Deductions:list, +Sheet0, -Sheet) is det.
%
%   Sheet has the marks of Deductions. If two disagree, the first counts.

apply_all(Deductions, Sheet0, Sheet) :-
    collect(Deductions, 0, 0, Walls, Rooms),
    mark(Walls, Rooms, Sheet0, Sheet).

collect([], Walls, Rooms, Walls, Rooms).
collect([decided(Kind, Cells, _)|Deductions], Walls0, Rooms0, Walls, Rooms) :-
    (   Kind == wall
    ->  without(Walls0 \/ Cells, Rooms0, Walls1),
        collect(Deductions, Walls1, Rooms0, Walls, Rooms)
    ;   without(Rooms0 \/ Cells, Walls0, Rooms1),
        collect(Deductions, Walls0, Rooms1, Walls, Rooms)
    ).

%!  settle(+Level, +Sheet0, -Sheet) is det.
%
%   Sheet has all the marks that follow from Sheet0, which has a solution,
%   by the rules up to Level.

settle(Level, Sheet0, Sheet) :-
    sheet_window(Sheet0, Window),
    sheet_unknown(Sheet0, Unknown),
    (   overlaps(Window, Unknown),
        up_to(Level, Tried),
        prepared(Tried, Sheet0, Sheet1),
        findall(decided(Kind, Cells, _),
                deduction(Tried, Sheet1, Window, decided(Kind, Cells, _)),
                Deductions),
        Deductions \== []
    ->  apply_all(Deductions, Sheet1, Sheet2),
        settle(Level, Sheet2, Sheet)
    ;   Sheet = Sheet0
    ).

up_to(_, easy).
up_to(medium, medium).

%!  difficulty(+Sheet, -Difficulty) is det.
%
%   Difficulty is the lowest level whose rules finish Sheet, or `hard` if
%   none does. Sheet has a solution.

difficulty(Sheet, Difficulty) :-
    (   member(Level, [easy, medium]),
        settle(Level, Sheet, Settled),
        sheet_unknown(Settled, 0)
    ->  Difficulty = Level
    ;   Difficulty = hard
    ).

:- module(nurikabe_reasoning,
          [ deduction/4,                % +Level, +Board, +Wanted, -Deduction
            contradiction/3,            % +Level, +Board, -Reason
            prepared/3,                 % +Level, +Board0, -Board
            apply_all/3,                % +Deductions, +Board0, -Board
            settle/3                    % +Level, +Board0, -Board
          ]).
:- use_module('../../shared/bitset', [overlaps/2, without/3]).
:- use_module(board, [board_unknown/2, board_window/2, mark/4, survey/2]).
:- use_module(easy, [easy_contradiction/2, easy_deduction/4]).
:- use_module(medium, [medium_contradiction/2, medium_deduction/4]).
:- set_prolog_flag(optimise, true).

/** <module> Applying the rules

A _deduction_ is decided(Kind, Cells, Reason), where Kind is `wall` or
`room`. The _level_ of a rule is `easy` (easy.pl) or `medium` (medium.pl).
*/

%!  prepared(+Level, +Board0, -Board) is det.
%
%   Board is Board0, ready for the rules of Level.

prepared(easy, Board, Board).
prepared(medium, Board0, Board) :-
    survey(Board0, Board).

%!  deduction(+Level, +Board, +Wanted, -Deduction) is nondet.
%
%   A rule of Level decides cells of Wanted, a part of the prepared Board's
%   window. The simplest rules come first.

deduction(Level, Board, Wanted, decided(Kind, Cells, Reason)) :-
    rule(Level, Board, Kind, Found, Reason),
    Cells is Found /\ Wanted,
    Cells =\= 0.

rule(easy, Board, Kind, Cells, Reason) :-
    easy_deduction(Board, Kind, Cells, Reason).
rule(medium, Board, Kind, Cells, Reason) :-
    medium_deduction(Board, Kind, Cells, Reason).

%!  contradiction(+Level, +Board, -Reason) is nondet.
%
%   The rules of Level show that the prepared Board has no solution.

contradiction(easy, Board, Reason) :-
    easy_contradiction(Board, Reason).
contradiction(medium, Board, Reason) :-
    medium_contradiction(Board, Reason).

%!  apply_all(+Deductions:list, +Board0, -Board) is det.
%
%   Board has the marks of Deductions. If two disagree, the first counts.

apply_all(Deductions, Board0, Board) :-
    collect(Deductions, 0, 0, Walls, Rooms),
    mark(Walls, Rooms, Board0, Board).

collect([], Walls, Rooms, Walls, Rooms).
collect([decided(Kind, Cells, _)|Deductions], Walls0, Rooms0, Walls, Rooms) :-
    (   Kind == wall
    ->  without(Walls0 \/ Cells, Rooms0, Walls1),
        collect(Deductions, Walls1, Rooms0, Walls, Rooms)
    ;   without(Rooms0 \/ Cells, Walls0, Rooms1),
        collect(Deductions, Walls0, Rooms1, Walls, Rooms)
    ).

%!  settle(+Level, +Board0, -Board) is det.
%
%   Board has all the marks that follow from Board0, which has a solution,
%   by the rules up to Level.

settle(Level, Board0, Board) :-
    board_window(Board0, Window),
    board_unknown(Board0, Unknown),
    (   overlaps(Window, Unknown),
        up_to(Level, Tried),
        prepared(Tried, Board0, Board1),
        findall(decided(Kind, Cells, _),
                deduction(Tried, Board1, Window, decided(Kind, Cells, _)),
                Deductions),
        Deductions \== []
    ->  apply_all(Deductions, Board1, Board2),
        settle(Level, Board2, Board)
    ;   Board = Board0
    ).

up_to(_, easy).
up_to(medium, medium).

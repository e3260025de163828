:- module(hexiom_deductions,
          [ fitting_homes/7,            % +Homes0, +Demands, +Tiles, +Possible,
                                        % +Least, +Most, -Homes
            sure_tiles/3,               % +Homes, +Tiles, -Sure
            counted_homes/5,            % +Homes0, +Demands, +Sure, -Homes,
                                        % -Claims
            leeway/7,                   % +Homes, +Tiles, +Least, +Most,
                                        % -Housed, -Hungry, -Sated
            too_dear/5                  % +Costs, +Open, +Spare, +Budget,
                                        % -TooDear
          ]).
:- use_module(library(lists), [nth0/3]).
:- use_module('../shared/bitset', [cell_count/2, within/2, without/3]).
:- set_prolog_flag(optimise, true).

/** <module> What follows from a partly decided board

Each deduction is a function of sets, and treats all cells at once. The
terms are those of propagation.pl. Homes, Demands and the two tallies are
lists in rising order of value, so most predicates walk them side by side.
*/

%!  fitting_homes(+Homes0, +Demands, +Tiles, +Possible, +Least, +Most,
%!                -Homes) is semidet.
%
%   A cell is a home for value V only if at most V of its neighbours are
%   tiles, and at least V can be.
%
%       T T
%      . c ?     c can hold a 2, a 3 or a 4
%       . ?
%
%   On the way up, High are the tiles that fit no value so far. There must
%   be enough higher values to go round, and if there are only just enough,
%   no other cell can have one.

fitting_homes(Homes0, Demands, Tiles, Possible, Least, Most, Homes) :-
    fit(Homes0, Demands, Least, [Possible|Most], Tiles, Possible, Homes).

fit([Home0|Homes0], [demand(_, _, Higher)|Demands], Least0, [Enough|Most],
    High0, Allowed0, [Home|Homes]) :-
    (   Least0 = [TooMany|Least]
    ->  Home is Home0 /\ Allowed0 /\ (Enough xor TooMany),
        without(High0, Home, High),
        cell_count(High, Count),
        (   Count < Higher
        ->  Allowed = Allowed0
        ;   Count =:= Higher,
            Allowed = High
        ),
        fit(Homes0, Demands, Least, Most, High, Allowed, Homes)
    ;   Home is Home0 /\ Allowed0 /\ Enough,
        within(High0, Home),
        Homes = []
    ).

%!  sure_tiles(+Homes, +Tiles, -Sure) is det.
%
%   Sure are the Tiles that are a home for only one value.

sure_tiles([H0, H1, H2, H3, H4, H5, H6], Tiles, Sure) :-
    To1 is H0 \/ H1,
    To2 is To1 \/ H2,
    To3 is To2 \/ H3,
    To4 is To3 \/ H4,
    Several is (H0 /\ H1) \/ (To1 /\ H2) \/ (To2 /\ H3) \/ (To3 /\ H4)
            \/ (To4 /\ H5) \/ ((To4 \/ H5) /\ H6),
    without(Tiles, Several, Sure).

%!  counted_homes(+Homes0, +Demands, +Sure, -Homes, -Claims) is semidet.
%
%   A value whose tiles are all placed has no other homes. One with only as
%   many homes as tiles needs them all: Claims lists it as Value-Cells.

counted_homes([], [], _, [], []).
counted_homes([Home0|Homes0], [demand(Value, Count, _)|Demands], Sure,
              [Home|Homes], Claims0) :-
    Placed is Home0 /\ Sure,
    cell_count(Placed, Done),
    (   Done >= Count
    ->  Done =:= Count,
        Home = Placed,
        Claims0 = Claims
    ;   cell_count(Home0, Room),
        Home = Home0,
        (   Room > Count
        ->  Claims0 = Claims
        ;   Room =:= Count,
            Claims0 = [Value-Home|Claims]
        )
    ),
    counted_homes(Homes0, Demands, Sure, Homes, Claims).

%!  leeway(+Homes, +Tiles, +Least, +Most, -Housed, -Hungry, -Sated) is det.
%
%   Housed are the cells that are a home for some value. Hungry are the
%   Tiles that need every neighbour they can get, because no lower value is
%   left to them. Sated are those that can take no more.
%
%       T ?             T ?
%      . 3 ?  hungry   . 1 ?  sated
%       . .             . .

leeway([H0, H1, H2, H3, H4, H5, H6], Tiles,
       [L1, L2, L3, L4, L5, L6], [M1, M2, M3, M4, M5, M6],
       Housed, Hungry, Sated) :-
    Housed is H0 \/ H1 \/ H2 \/ H3 \/ H4 \/ H5 \/ H6,
    CanMiss is (H0 /\ M1) \/ (H1 /\ M2) \/ (H2 /\ M3)
            \/ (H3 /\ M4) \/ (H4 /\ M5) \/ (H5 /\ M6),
    without(Tiles, CanMiss, Hungry),
    CanGain is (H1 xor (H1 /\ L1)) \/ (H2 xor (H2 /\ L2))
            \/ (H3 xor (H3 /\ L3)) \/ (H4 xor (H4 /\ L4))
            \/ (H5 xor (H5 /\ L5)) \/ (H6 xor (H6 /\ L6)),
    without(Tiles, CanGain, Sated).

%!  too_dear(+Costs:list, +Open, +Spare, +Budget, -TooDear) is semidet.
%
%   All Open cells but Spare of them must be bought within Budget. Costs
%   lists the cells that cost at least 1, at least 2, and so on. Even the
%   cheapest choice pays at each level for the cells it cannot spare. TooDear
%   are those whose price is above that choice by more than is then left.

too_dear([], _, _, Budget, 0) :-
    Budget >= 0.
too_dear([Dear|Dearer], Open, Spare, Budget, TooDear) :-
    cell_count(Open /\ Dear, Count),
    (   Count > Spare
    ->  Left is Budget - (Count - Spare),
        too_dear(Dearer, Open, Spare, Left, TooDear)
    ;   Budget > 5
    ->  TooDear = 0
    ;   Budget >= 0,
        (   nth0(Budget, [Dear|Dearer], Beyond)
        ->  TooDear is Open /\ Beyond
        ;   TooDear = 0
        )
    ).

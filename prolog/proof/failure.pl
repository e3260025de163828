:- module(why_failure,
          [ node_limit/1,               % -Limit
            furthest/3,                 % +At, -Earlier, -Space
            stuck/3,                    % +At, +Goal, +How
            refuted/5,                  % +At, +Negation, +Proof, +Room0, +Room
            note_failure/5,             % +Watch, +How, +Goal, +At, +Earlier
            forget_notes/1,             % +Watch
            noted/2                     % +Note, -Node
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(abridging, [abridged/3]).

/** <module> Notes of where a clause got stuck, which survive backtracking

A goal is watched if its caller is watched and has not yet succeeded, and no
goal at or after its position in the clause has failed. Only then can its
failure be part of the explanation. These terms keep track:

  - watch(State, Notes, Space) belongs to a watched goal; any other has `off`.
    State is `open`, `succeeded` or `full`. Notes, newest first, say where its
    clauses got stuck. They may have Space nodes in all.
  - at(Watch, How, Branch, Position) is a place in one of those clauses. A note
    made there replaces the clause's notes from Branch onwards.
  - note(How, Position, Left, Node, Notes) is a goal that failed, with its own
    Notes, and the space that is Left after them.
*/

%!  node_limit(-Limit:integer) is det.
%
%   No proof has more nodes.

node_limit(100_000).

%!  furthest(+At, -Earlier:list, -Space:integer) is semidet.
%
%   The goal at At is watched. If it fails, its note joins the Earlier ones,
%   and may have Space nodes below it. The clause and the goal take two.

furthest(at(Watch, How, Branch, Position), Earlier, Space) :-
    Watch = watch(open, Notes, Space0),
    (   Notes == []
    ->  Earlier = [],
        Space is Space0 - 2
    ;   \+ ( Notes = [note(How, Furthest, _, _, _)|_],
             Furthest >= Position
           ),
        notes_before(Notes, How, Branch, Earlier),
        space_left(Earlier, Space0, Left),
        Space is Left - 2
    ),
    (   Space >= 0
    ->  true
    ;   nb_setarg(1, Watch, full),
        fail
    ).

notes_before(Notes0, How, Branch, Notes) :-
    (   Notes0 = [note(How, Position, _, _, _)|Older],
        Position >= Branch
    ->  notes_before(Older, How, Branch, Notes)
    ;   Notes = Notes0
    ).

space_left([], Space, Space).
space_left([note(_, _, Left, _, _)|_], _, Left).

%!  stuck(+At, +Goal, +How) is failure.
%!  refuted(+At, +Negation, +Proof, +Room0, +Room) is failure.
%
%   Note a goal that has no notes of its own, or a `\+` with the Proof against
%   it, which took Room0 - Room nodes.

stuck(At, Goal, How) :-
    furthest(At, Earlier, Space),
    add_note(At, Earlier, Space, Space, fails(Goal, How, []), []),
    fail.

refuted(At, Negation, Proof, Room0, Room) :-
    furthest(At, Earlier, Space),
    Left is Space - (Room0 - Room),
    (   Left >= 0
    ->  add_note(At, Earlier, Left, Left, fails(Negation, control, Proof), [])
    ;   add_note(At, Earlier, Space, Space, fails(Negation, limit, []), [])
    ),
    fail.

%!  note_failure(+Watch, +How, +Goal, +At, +Earlier:list) is semidet.
%
%   The watched Goal has no more answers. Note that at At, with its own notes.
%   This fails if it had an answer.

note_failure(watch(State, Notes, Space), How, Goal, At, Earlier) :-
    (   State == full
    ->  Node = fails(Goal, limit, [])
    ;   State == open,
        Node = fails(Goal, How, [])
    ),
    space_left(Notes, Space, Left),
    add_note(At, Earlier, Left, Space, Node, Notes).

% Backtracking would undo the bindings in Node, so it is copied. The first few
% may be large, and all together stay small. The other notes are copies already.
add_note(at(Watch, How, _, Position), Earlier, Left, Space, Node, Notes) :-
    node_limit(Limit),
    Size is 8 + 2000 // (Limit - Space),
    abridged_node(Size, Node, Short),
    copy_term_nat(Short, Copy),
    nb_setarg(2, Watch, [note(How, Position, Left, Copy, [])]),
    Watch = watch(_, Stored, _),
    Stored = [Note],
    nb_linkarg(5, Note, Notes),
    nb_linkarg(2, Stored, Earlier).

abridged_node(Size, holds(Goal, How, Nodes), holds(Short, How, Shorter)) :-
    !,
    abridged(Size, Goal, Short),
    maplist(abridged_node(Size), Nodes, Shorter).
abridged_node(Size, fails(Goal, How, Nodes), fails(Short, How, Shorter)) :-
    abridged(Size, Goal, Short),
    maplist(abridged_node(Size), Nodes, Shorter).

%!  forget_notes(+Watch) is det.
%
%   An exception was caught, so the failures before it explain nothing.

forget_notes(Watch) :-
    (   Watch == off
    ->  true
    ;   nb_setarg(2, Watch, [])
    ).

%!  noted(+Note, -Node) is det.
%
%   Node is the proof of failure that Note and the notes within it make.

noted(note(_, _, _, Node, []), Node) :-
    !.
noted(note(_, _, _, fails(Goal, negation, _), [Note]), Node) :-
    !,
    noted(Note, fails(_, How, Proof)),
    Node = fails(Goal, How, Proof).
noted(note(_, _, _, fails(Goal, How, _), Notes), fails(Goal, How, Children)) :-
    foldl(add_child(Goal), Notes, [], Children).

add_child(Goal, Note, Later, Children) :-
    noted(Note, Node),
    arg(1, Note, How),
    (   How == control
    ->  Children = [Node|Later]
    ;   Later = [fails(_, How, Branches)|Clauses]
    ->  Children = [fails(Goal, How, [Node|Branches])|Clauses]
    ;   Children = [fails(Goal, How, [Node])|Later]
    ).

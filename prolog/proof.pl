:- module(why_and_why_not,
          [ why/1,                      % :Goal
            proof/2,                    % :Goal, -Proof
            proof_rows/2                % :Goal, -Rows
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [same_length/2]).
:- use_module(library(wfs), [call_delays/2]).
:- use_module(proof/abridging, [abridged/3]).
:- use_module(proof/failure, [node_limit/1]).
:- use_module(proof/prover, [proof_within/3]).

/** <module> Why a goal holds, and why not

    ?- why(may_rent(bob)).
    may_rent(bob) fails
      by the clause  (rent.pl:1)
        19>=21 fails
      by the clause  (rent.pl:2)
        guarantor(bob, _) fails: no clause matches

The goal runs only once, and has the answer, side effects and exceptions that
it has under once/1. This file shows a proof. To see how one is found, read
proof/translation.pl and then proof/prover.pl.
*/

:- meta_predicate
    why(0),
    proof(0, -),
    proof_rows(0, -).

%!  proof(:Goal, -Proof) is det.
%
%   Run Goal as once/1 does. Proof is holds(Goal, How, Children) or
%   fails(Goal, How, Children), and so is each of the Children.
%
%     | How         | Children                                             |
%     | clause(Ref) | The goals of its body, or the one where it got stuck |
%     | clauses     | Each clause whose head matched the goal that failed  |
%     | control     | The goals within call/N, catch/3, \+ and the like    |
%     | native      | None: the goal is built in, of a library, or tabled  |
%     | limit       | Some or all are missing: the proof is cut here       |
%
%   A clause that got stuck within a disjunction has a child for each branch.
%   Goals that hold have the bindings of the answer, and goals that fail have
%   those that they were called with. Large goals below a failure are
%   abridged with `...`.
%
%   After 100,000 nodes, or when the stacks are a quarter full, further goals
%   run natively. Nodes that backtracking has undone do not count.

proof(Goal, Proof) :-
    node_limit(Limit),
    proof_within(Limit, Goal, Proof).

%!  why(:Goal) is semidet.
%
%   Run Goal as once/1 does, and print why it holds, or why it fails.

why(Goal) :-
    shown_proof(Goal, [Root|_]),
    print_row(0, Root),
    arg(3, Root, holds).

% The lines of a deep proof have their depth in place of more indentation.
print_row(Depth, row(_, Text, _, _, _, _, Children)) :-
    (   Depth =< 40
    ->  Indent is 2 * Depth,
        format("~N~*c~w~n", [Indent, 0'\s, Text])
    ;   format("~N~*c[~d] ~w~n", [80, 0'\s, Depth, Text])
    ),
    Deeper is Depth + 1,
    maplist(print_row(Deeper), Children).

%!  proof_rows(:Goal, -Rows:list) is det.
%
%   Run Goal as proof/2 does, and give the proof in a flat form for other
%   programs. Rows has the nodes level by level, at most 100,000 of them:
%
%       [Goal, Text, Verdict, Kind, File, Line, NumberOfChildren]
%
%   Text is the line that why/1 prints. Verdict is `holds` or `fails`. Kind is
%   the name of proof/2's How, or `undefined` for an answer that the
%   well-founded semantics leaves open. File and Line are '' and 0 where no
%   file has the clause. Large goals are abridged, but never the first.

proof_rows(Goal, Rows) :-
    shown_proof(Goal, Shown),
    maplist(flat_row, Shown, Rows).

flat_row(row(Goal, Text, Verdict, Kind, File, Line, Children),
         [Goal, Text, Verdict, Kind, File, Line, Count]) :-
    length(Children, Count).

shown_proof(Module:Goal, Rows) :-
    call_delays(proof(Module:Goal, Proof), Condition),
    node_limit(Limit),
    Room is Limit - 1,
    rows([Proof-Root|Queue], Queue, 1, Room, Rows0),
    maplist(arg(1), Rows0, Goals0),
    (   ground(Goals0)
    ->  Goals = Goals0
    ;   copy_term_nat(Goals0, Goals),
        numbervars(Goals, 0, _, [singletons(true)])
    ),
    Root = row(_, Text, Verdict, Kind0, File, Line, Children),
    (   strip_module(Condition, _, true)
    ->  Kind = Kind0
    ;   Kind = undefined
    ),
    Rows0 = [_|Others],
    Rows = [row(Goal, Text, Verdict, Kind, File, Line, Children)|Others],
    maplist(add_text(Module), Goals, Rows).

%   rows(+Queue, -End, +Place, +Room, -Rows) is det.
%
%   Fill in the row of each Node-Row in Queue, and add its children at the
%   End. Going level by level spends Room on the nodes nearest to the root.

rows(Queue, End, _, _, []) :-
    Queue == End,
    !.
rows([Node-Row|Queue], End0, Place, Room0, [Row|Rows]) :-
    Node =.. [Verdict, Goal, How, Nodes0],
    Row = row(Short, _, Verdict, Kind, File, Line, Children),
    Size is 8 + 50_000 // Place,
    abridged(Size, Goal, Short),
    source(How, File, Line),
    enqueue(Nodes0, Children, End0, End, Room0, Room),
    (   Room < 0,
        \+ same_length(Nodes0, Children)
    ->  Kind = limit
    ;   functor(How, Kind, _)
    ),
    Next is Place + 1,
    rows(Queue, End, Next, Room, Rows).

enqueue([], [], End, End, Room, Room).
enqueue([Node|Nodes], Rows0, End0, End, Room0, Room) :-
    (   Room0 > 0
    ->  Rows0 = [Row|Rows],
        End0 = [Node-Row|End1],
        Room1 is Room0 - 1,
        enqueue(Nodes, Rows, End1, End, Room1, Room)
    ;   Rows0 = [],
        End = End0,
        Room = -1
    ).

source(How, File, Line) :-
    (   How = clause(Ref),
        clause_property(Ref, file(File)),
        clause_property(Ref, line_count(Line))
    ->  true
    ;   File = '',
        Line = 0
    ).

add_text(Module, Goal, row(_, Text, Verdict, Kind, File, Line, Children)) :-
    (   Verdict-Kind == fails-clause
    ->  Words = "by the clause"
    ;   format(string(Words), "~W",
               [ Goal,
                 [ quoted(true), numbervars(true), spacing(next_argument),
                   max_depth(40), module(Module)
                 ]
               ])
    ),
    once(remark(Verdict, Kind, Children, Remark)),
    (   Line > 0
    ->  file_base_name(File, Name),
        atomic_list_concat([Words, Remark, "  (", Name, :, Line, ")"], Text)
    ;   Kind == clause
    ->  atomic_list_concat([Words, Remark, "  (asserted)"], Text)
    ;   atom_concat(Words, Remark, Text)
    ).

remark(holds, limit, _, " holds, but the proof is cut here").
remark(holds, undefined, _, " is undefined").
remark(holds, _, _, "").
remark(fails, limit, _, " fails, but the proof is cut here").
remark(fails, clauses, [], " fails: no clause matches").
remark(fails, clause, _, "").
remark(fails, _, _, " fails").

:- module(nurikabe_contacts,
          [ new_chains/2,               % +Count, -Chains
            contacts/7,                 % +Island, +Index, +Literal, +Cells, ...
            touch/3                     % +Contacts, +Literal, !Engine
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [append/2]).
:- use_module(library(ordsets), [ord_symdiff/3]).
:- use_module('../../../shared/bitset', [has_index/2]).
:- use_module('../../../shared/inline', [fields/1]).
:- use_module('../../grid', [grid_stride/2]).
:- use_module(cells, [cells_grid/2, owners/3]).
:- use_module(engine, [conflict/2, imply/3, opposite/2, value/3]).
:- set_prolog_flag(optimise, true).

/** <module> Islands that touch must close no loop

Two islands are in _contact_ where they meet corner to corner. An island
with a cell on the rim is in contact with the frame. A loop of contacts
would part the two walls at any of those corners:

    ` 3 X 2     The 3 and the 2 both touch the frame.
    X ` X `     So they must not touch each other,
    . X * .     and * is not the 3's.

A flood would find such a loop too, but would blame every room in it. Here
the reason is just the cells in contact, whatever shapes lie between them,
and so what is learnt from it applies far more often.

The islands in contact form _chains_, each a tree.
*/

%   A node is an island or the frame. `path` lists the contacts on its way to
%   the `root` of its chain, each as its literals. `links` has Node-Contact
%   for its neighbours, and `chances` Literal-Contacts for its cells.

:- fields(node(name, mutable(root), mutable(path), mutable(links),
               mutable(chances))).

%!  new_chains(+Count, -Chains) is det.
%
%   Chains has the islands numbered 1 to Count and the frame, all apart.

new_chains(Count, chains(Frame, Islands)) :-
    node(frame, Frame),
    findall(Node, (between(1, Count, Island), node(Island, Node)), Nodes),
    Islands =.. [islands|Nodes].

node(Name, node(Name, Name, [], [], [])).

%!  contacts(+Island, +Index, +Literal, +Cells, +Rim, !Chains,
%!           -Contacts) is det.
%
%   Contacts are those that Literal may make, by giving cell Index to Island.

contacts(Island, Index, In, Cells, Rim, Chains, Contacts) :-
    cells_grid(Cells, Grid),
    grid_stride(Grid, Stride),
    Chains = chains(Frame, Islands),
    (   has_index(Rim, Index)
    ->  Others = [Frame-rim|Corners]
    ;   Others = Corners
    ),
    corner(Index - Stride - 1, Island, Cells, Islands, Corners, Corners1),
    corner(Index - Stride + 1, Island, Cells, Islands, Corners1, Corners2),
    corner(Index + Stride - 1, Island, Cells, Islands, Corners2, Corners3),
    corner(Index + Stride + 1, Island, Cells, Islands, Corners3, []),
    arg(Island, Islands, Node),
    Contacts = contacts(Node, Others),
    node_chances(Node, Chances),
    put_node_chances([In-Others|Chances], Node).

corner(Place, Island, Cells, Islands, Others, Rest) :-
    Index is Place,
    (   owners(Cells, Index, Owners)
    ->  other_islands(Owners, Island, Islands, Others, Rest)
    ;   Others = Rest
    ).

other_islands([], _, _, Rest, Rest).
other_islands([Owner-In|Owners], Island, Islands, Others, Rest) :-
    (   Owner \== Island,
        arg(Owner, Islands, Node)
    ->  Others = [Node-In|Later]
    ;   Others = Later
    ),
    other_islands(Owners, Island, Islands, Later, Rest).

%!  touch(+Contacts, +Literal, !Engine) is semidet.
%
%   React to Literal, whose contacts/7 these are.

touch(contacts(Node, Others), In, Engine) :-
    value(Engine, In, fact(Time, _, _, _)),
    touch_all(Others, Node, In, Time, Engine).

%   Of two literals in contact, the later one makes it.

touch_all([], _, _, _, _).
touch_all([Other-ItsIn|Others], Node, In, Time, Engine) :-
    (   ItsIn == rim
    ->  (   on_rim(Node)
        ->  true
        ;   link(Node, Other, [In], Engine)
        )
    ;   value(Engine, ItsIn, Value),
        (   var(Value)
        ->  shun(Node, In, Other, ItsIn, Engine)
        ;   Value = fact(Then, _, _, _),
            Then < Time
        ->  link(Node, Other, [In, ItsIn], Engine)
        ;   true
        )
    ),
    touch_all(Others, Node, In, Time, Engine).

on_rim(Node) :-
    node_root(Node, frame),
    node_path(Node, [_]).

%   If the two are in one chain, then given Known, the cell of In stays out.

shun(Node, Known, Other, In, Engine) :-
    node_root(Node, Root),
    (   node_root(Other, Root)
    ->  opposite(In, Out),
        loop_reason(Node, Other, [Known], Reason),
        imply(Out, Reason, Engine)
    ;   true
    ).

loop_reason(Node, Other, Closing,
            later(nurikabe_contacts:loop(Path1, Path2, Closing))) :-
    node_path(Node, Path1),
    node_path(Other, Path2).

:- public loop/5.

loop(Path1, Path2, Closing, _, Literals) :-
    sort(Path1, Contacts1),
    sort(Path2, Contacts2),
    ord_symdiff(Contacts1, Contacts2, Between),
    append([Closing|Between], Literals).

%   One chain is hung from the other, but the frame stays a root.

link(Node, Other, Contact, Engine) :-
    node_root(Node, Root),
    (   node_root(Other, Root)
    ->  loop_reason(Node, Other, Contact, later(Loop)),
        call(Loop, _, Literals),
        conflict(Literals, Engine)
    ;   (   Root == frame
        ->  hang(Node, Other-Contact, Moved, [])
        ;   hang(Other, Node-Contact, Moved, [])
        ),
        add_link(Node, Other-Contact),
        add_link(Other, Node-Contact),
        maplist(shun_own_chain(Engine), Moved)
    ).

add_link(Node, Link) :-
    node_links(Node, Links),
    put_node_links([Link|Links], Node).

hang(Parent, Node-Contact, Moved, Rest) :-
    node_root(Parent, Root),
    (   node_root(Node, Root)
    ->  Moved = Rest
    ;   node_path(Parent, Path),
        put_node_root(Root, Node),
        put_node_path([Contact|Path], Node),
        node_links(Node, Links),
        Moved = [Node|Below],
        foldl(hang(Node), Links, Below, Rest)
    ).

shun_own_chain(Engine, Node) :-
    node_chances(Node, Chances),
    shun_chances(Chances, Node, Engine).

shun_chances([], _, _).
shun_chances([In-Others|Chances], Node, Engine) :-
    value(Engine, In, Value),
    (   Value == false
    ->  true
    ;   shun_others(Others, Node, In, Value, Engine)
    ),
    shun_chances(Chances, Node, Engine).

shun_others([], _, _, _, _).
shun_others([Other-ItsIn|Others], Node, In, Value, Engine) :-
    (   ItsIn == rim
    ->  (   var(Value),
            node_root(Node, frame),
            \+ on_rim(Node)
        ->  opposite(In, Out),
            loop_reason(Node, Other, [], Reason),
            imply(Out, Reason, Engine)
        ;   true
        )
    ;   value(Engine, ItsIn, ItsValue),
        (   compound(Value),
            var(ItsValue)
        ->  shun(Node, In, Other, ItsIn, Engine)
        ;   var(Value),
            compound(ItsValue)
        ->  shun(Other, ItsIn, Node, In, Engine)
        ;   true
        )
    ),
    shun_others(Others, Node, In, Value, Engine).

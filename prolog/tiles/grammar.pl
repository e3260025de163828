:- module(tiles_grammar,
          [ sentence//1,                % -Command
            nesting/2                   % +Command, -Depth
          ]).
:- use_module(terminals, [numeral//1, stop//0, unlisted//1, word//1]).

/** <module> The English that the puzzle understands

The grammar turns a sentence into a command term and does nothing else. It
does not know that there is no tile 9: that is for game.pl to say.

    Move the tile above the tile to the left of 3 up.
    move(beside(up, beside(left, tile(3))), up)

    Repeat shuffle 1 while 5 is not at 1,1.
    repeat(shuffle(1), not(is_at(tile(5), 1-1)))

The next word or two always decide which rule applies, and a part that may be
left out is taken whenever it is there: that is what the cuts say. So no
phrase is ever parsed twice, and the time is linear in the length of the
sentence, even when it is deeply nested and wrong at the very end.
*/

%!  sentence(-Command)// is nondet.
%
%   One whole sentence. It has at most one reading.

sentence(Command) -->
    command(Command),
    stop.

command(locate(at(Position))) -->
    words([which, tile, is, at]),
    position(Position).
command(locate(Reference)) -->
    words([where, is]),
    reference(Reference).
command(Move) -->
    ( word(move) ; word(push) ),
    movement(Move).
command(shuffle(Count)) -->
    word(shuffle),
    shuffle_count(Count).
command(status) -->
    words([print, status]).
command(if(Condition, Then, Else)) -->
    word(if),
    condition(Condition),
    conjunction(then),
    command(Then),
    else_part(Else).
command(repeat(Command, Condition)) -->
    word(repeat),
    command(Command),
    conjunction(while),
    condition(Condition).
command(undo)  --> word(undo).
command(reset) --> word(reset).
command(solve) --> word(solve).
command(hint)  --> word(hint).
command(help)  --> word(help).
command(quit)  --> word(quit).

movement(move(Reference, Direction)) -->
    reference(Reference),
    optional_direction(Direction).
movement(fill_hole(Direction)) -->
    direction(Direction).

optional_direction(Direction) -->
    direction(Direction),
    !.
optional_direction(any) -->
    [].

direction(up)    --> word(up).
direction(down)  --> word(down).
direction(left)  --> word(left).
direction(right) --> word(right).

shuffle_count(Count) -->
    numeral(Count),
    !.
shuffle_count(50) -->
    [].

% The innermost "if" meets an "else" first, and the cut lets it keep it.
else_part(Command) -->
    conjunction(else),
    !,
    command(Command).
else_part(nothing) -->
    [].

condition(Condition) -->
    reference(Reference),
    word(is),
    polarity(is_at(Reference, Position), Condition),
    word(at),
    position(Position).

polarity(Claim, not(Claim)) -->
    word(not),
    !.
polarity(Claim, Claim) -->
    [].

% A reference is any way to name a tile or the hole.
reference(tile(Number)) -->
    numeral(Number).
reference(Reference) -->
    optional(the),
    noun_phrase(Reference).

noun_phrase(Reference) -->
    word(tile),
    description(Reference).
noun_phrase(tile(hole)) -->
    ( word(hole) ; words([empty, spot]) ).

description(tile(Number)) -->
    numeral(Number).
description(at(Position)) -->
    word(at),
    position(Position).
description(beside(Direction, Reference)) -->
    side(Direction),
    reference(Reference).

side(up)    --> word(above).
side(down)  --> word(below).
side(left)  --> words([to, the, left, of]).
side(right) --> words([to, the, right, of]).

position(Position) -->
    optional(position),
    (   unlisted('(')
    ->  coordinates(Position),
        word(')')
    ;   coordinates(Position)
    ).

coordinates(X-Y) -->
    numeral(X),
    word(','),
    numeral(Y).

% People put a comma before "then", "else" and "while".
conjunction(Word) -->
    (   unlisted(',')
    ->  word(Word)
    ;   word(Word)
    ).

optional(Word) -->
    word(Word),
    !.
optional(_) -->
    [].

words([]) -->
    [].
words([Word|Words]) -->
    word(Word),
    words(Words).

%!  nesting(+Command, -Depth) is det.
%
%   Depth is the greatest number of ifs, repeats and references that lie
%   one inside the next in Command.

nesting(Term, Depth) :-
    (   compound(Term)
    ->  Term =.. [Name|Parts],
        deepest(Parts, Inner),
        (   memberchk(Name, [if, repeat, beside])
        ->  Depth is Inner + 1
        ;   Depth = Inner
        )
    ;   Depth = 0
    ).

deepest([], 0).
deepest([Part|Parts], Depth) :-
    nesting(Part, First),
    deepest(Parts, Rest),
    Depth is max(First, Rest).

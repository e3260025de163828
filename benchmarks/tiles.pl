:- module(tiles_benchmark, [benchmark/0, benchmark/1]).
:- use_module(library(lists), [last/2, member/2, nth0/3]).
:- use_module(library(statistics), [call_time/2]).
:- use_module('../prolog/tiles/rules', [shuffle/5, solved_board/1]).
:- use_module('../prolog/tiles/game', [game/5, respond/4]).
:- use_module('../prolog/tiles/reader', [read_sentences/3]).
:- use_module('../prolog/shared/random', [seed_random/2]).

/** <module> CPU times of the sliding tiles

    swipl -g benchmark -t halt benchmarks/tiles.pl

The exit status is 1 if a hardest position does not take 31 moves, or if the
work per character grows with the nesting of a sentence.
*/

%!  benchmark is semidet.
%!  benchmark(+Size) is semidet.
%
%   Print the figures, and fail if a target is missed. Size is the number of
%   shuffled boards, 1000 by default, and scales the other runs too.

benchmark :-
    benchmark(1000).

benchmark(Size) :-
    hardest_positions,
    random_positions(Size),
    parsing(Size),
    at_the_limit(Size).

hardest_positions :-
    forall(member(Board, [[8,6,7, 2,5,4, 3,hole,1], [6,4,7, 8,5,hole, 3,2,1]]),
           ( timed("Solve.", Board, [solved(Moves)], Seconds),
             length(Moves, Count),
             format("Solve. ~w: ~d moves in ~3f s~n", [Board, Count, Seconds]),
             Count =:= 31
           )).

random_positions(Size) :-
    solved_board(Solved),
    findall(Seconds,
            ( between(1, Size, Seed),
              seed_random(Seed, Random),
              Count is 500 + Seed mod 2,
              shuffle(Count, Solved, Board, Random, _),
              timed("Solve.", Board, [solved(_)], Seconds)
            ),
            Times),
    msort(Times, Sorted),
    Middle is Size // 2,
    nth0(Middle, Sorted, Median),
    last(Sorted, Slowest),
    format("Solve. ~d shuffled boards: median ~3f s, slowest ~3f s~n",
           [Size, Median, Slowest]).

shape(if, "if 1 is at 1,1 then ", "undo", " else undo").
shape(repeat, "repeat ", "undo", " while 1 is at 1,1").
shape(reference, "the tile above ", "5 is at 1,1 then undo", "").

parsing(Size) :-
    format("~nParsing: inferences and microseconds per character~n"),
    format("~18|~t~w~16+~t~w~16+~t~w~16+~n",
           ['depth 10', 'depth 100', 'depth 1000']),
    forall(( shape(Shape, _, _, _),
             member(Verdict-End, [right-".", wrong-" oops."])
           ),
           ( format("~w, ~w~18|", [Shape, Verdict]),
             parsing_cell(Size, Shape, End, 10, Shallow),
             parsing_cell(Size, Shape, End, 100, _),
             parsing_cell(Size, Shape, End, 1000, Deep),
             nl,
             Deep < 1.2 * Shallow
           )).

parsing_cell(Size, Shape, End, Depth, Inferences) :-
    nested(Shape, End, Depth, Text),
    string_length(Text, Length),
    Runs is max(1, 10 * Size // Depth),
    call_time(forall(between(1, Runs, _), heard(Text, _)), Used),
    get_dict(inferences, Used, Total),
    get_dict(cpu, Used, Seconds),
    Inferences is Total / (Runs * Length),
    Microseconds is 1e6 * Seconds / (Runs * Length),
    format("~|~t~1f~10+~t~2f~6+", [Inferences, Microseconds]).

nested(Shape, End, Depth, Text) :-
    shape(Shape, Before, Middle, After),
    with_output_to(string(Text),
                   ( forall(Shape == reference, write("if ")),
                     forall(between(2, Depth, _), write(Before)),
                     write(Middle),
                     forall(between(2, Depth, _), write(After)),
                     write(End)
                   )).

at_the_limit(Size) :-
    nl,
    solved_board(Board),
    format(string(Shuffle), "Shuffle ~d000.", [Size]),
    Loop = "Repeat shuffle 1 while the tile at 1,1 is at 1,1.",
    forall(( Text = Shuffle
           ; Size >= 1000,              % the loop has only one size
             Text = Loop
           ),
           ( timed(Text, Board, _, Seconds),
             format("~w ~2f s~n", [Text, Seconds])
           )).

timed(Text, Board, Replies, Seconds) :-
    seed_random(1, Random),
    game(Board, Board, [], Random, Game),
    call_time(( heard(Text, Heard),
                respond(Heard, Game, _, Replies)
              ),
              Used),
    get_dict(cpu, Used, Seconds).

heard(Text, Heard) :-
    setup_call_cleanup(open_string(Text, In),
                       read_sentences(In, script, heard([Heard])),
                       close(In)).

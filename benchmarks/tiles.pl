:- module(tiles_benchmark, [benchmark/0]).
:- use_module(library(lists), [last/2, member/2, nth0/3]).
:- use_module(library(statistics), [call_time/2]).
:- use_module('../prolog/tiles/board', [solved_board/1]).
:- use_module('../prolog/tiles/game', [new_game/5, respond/4]).
:- use_module('../prolog/tiles/reader', [read_sentence/3]).
:- use_module('../prolog/shared/random', [seed_random/2]).
:- use_module('../prolog/tiles/shuffle', [shuffle/5]).

/** <module> CPU times of the sliding tiles

    swipl -g benchmark -t halt benchmarks/tiles.pl

The exit status is 1 if a 31-move position takes a second or more, or if the
work per character grows with the nesting of a sentence.
*/

%!  benchmark is semidet.
%
%   Print the figures, and fail if a target is missed.

benchmark :-
    hardest_positions,
    random_positions,
    parsing,
    at_the_limit.

hardest_positions :-
    forall(member(Board, [[8,6,7, 2,5,4, 3,hole,1], [6,4,7, 8,5,hole, 3,2,1]]),
           ( timed("Solve.", Board, [solved(Moves)], Seconds),
             length(Moves, Count),
             format("Solve. ~w: ~d moves in ~3f s~n", [Board, Count, Seconds]),
             Count =:= 31,
             Seconds < 1
           )).

random_positions :-
    solved_board(Solved),
    findall(Seconds,
            ( between(1, 1000, Seed),
              seed_random(Seed, Random),
              Count is 500 + Seed mod 2,
              shuffle(Count, Solved, Board, Random, _),
              timed("Solve.", Board, [solved(_)], Seconds)
            ),
            Times),
    msort(Times, Sorted),
    nth0(500, Sorted, Median),
    last(Sorted, Slowest),
    format("Solve. 1000 shuffled boards: median ~3f s, slowest ~3f s~n",
           [Median, Slowest]).

shape(if, "if 1 is at 1,1 then ", "undo", " else undo").
shape(repeat, "repeat ", "undo", " while 1 is at 1,1").
shape(reference, "the tile above ", "5 is at 1,1 then undo", "").

parsing :-
    format("~nParsing: inferences and microseconds per character~n"),
    format("~18|~t~w~16+~t~w~16+~t~w~16+~n",
           ['depth 10', 'depth 100', 'depth 1000']),
    forall(( shape(Shape, _, _, _),
             member(Verdict-End, [right-".", wrong-" oops."])
           ),
           ( format("~w, ~w~18|", [Shape, Verdict]),
             parsing_cell(Shape, End, 10, Shallow),
             parsing_cell(Shape, End, 100, _),
             parsing_cell(Shape, End, 1000, Deep),
             nl,
             Deep < 1.2 * Shallow
           )).

parsing_cell(Shape, End, Depth, Inferences) :-
    nested(Shape, End, Depth, Text),
    string_length(Text, Length),
    Runs is 10_000 // Depth,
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

at_the_limit :-
    nl,
    solved_board(Board),
    forall(member(Text,
                  [ "Shuffle 1000000.",
                    "Repeat shuffle 1 while the tile at 1,1 is at 1,1."
                  ]),
           ( timed(Text, Board, _, Seconds),
             format("~w ~2f s~n", [Text, Seconds])
           )).

timed(Text, Board, Replies, Seconds) :-
    seed_random(1, Random),
    new_game(Board, Board, [], Random, Game),
    call_time(( heard(Text, Heard),
                respond(Heard, Game, _, Replies)
              ),
              Used),
    get_dict(cpu, Used, Seconds).

heard(Text, Heard) :-
    setup_call_cleanup(open_string(Text, In),
                       read_sentence(In, script, Heard),
                       close(In)).

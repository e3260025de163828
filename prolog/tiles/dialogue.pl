:- module(tiles_dialogue,
          [ converse/2                  % +Game, :Keep
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(game, [game_board/2, respond/4]).
:- use_module(reader, [read_sentence/3]).
:- use_module(replies, [print_reply/1]).

/** <module> The prompt in swipl: read, respond, print, and again
*/

:- meta_predicate converse(+, 1).

%!  converse(+Game, :Keep) is det.
%
%   Play Game with the sentences on the current input, until "Quit." or the
%   end of the input. Keep is called with the board after each sentence.

converse(Game, Keep) :-
    current_input(In),
    (   stream_property(In, tty(true))
    ->  Mode = terminal
    ;   Mode = script
    ),
    setup_call_cleanup(take_over(Mode, Saved),
                       loop(In, Mode, Keep, Game),
                       hand_back(Saved)).

loop(In, Mode, Keep, Game0) :-
    catch(exchange(In, Mode, Game0, Next),
          interrupted,
          ( print_reply(interrupted),
            Next = continue(Game0)
          )),
    arg(1, Next, Game),
    game_board(Game, Board),
    call(Keep, Board),
    (   Next = continue(_)
    ->  loop(In, Mode, Keep, Game)
    ;   true
    ).

exchange(In, Mode, Game0, Next) :-
    ask(Mode, In, Heard),
    (   Heard == end_of_input
    ->  nl,
        Next = stop(Game0)
    ;   Heard = unfinished(_, Why)
    ->  nl,
        print_reply(mistake(Why)),
        Next = stop(Game0)
    ;   respond(Heard, Game0, Game, Replies),
        maplist(print_reply, Replies),
        (   memberchk(goodbye, Replies)
        ->  Next = stop(Game)
        ;   Next = continue(Game)
        )
    ).

% At a terminal the line editor shows the prompt, when it needs a new line.
ask(terminal, In, Heard) :-
    prompt1('?? '),
    read_sentence(In, terminal, Heard).
ask(script, In, Heard) :-
    format("?? "),
    flush_output,
    next_sentence(In, Heard).

next_sentence(In, Heard) :-
    read_sentence(In, script, Heard0),
    (   Heard0 == nothing
    ->  next_sentence(In, Heard)
    ;   Heard = Heard0
    ).

% Replace Prolog's own prompt, and let Ctrl-C cancel just one sentence.
take_over(script, saved(Prompt)) :-
    prompt(Prompt, '').
take_over(terminal, saved(Prompt, Handler)) :-
    prompt(Prompt, '.. '),
    on_signal(int, Handler, interrupt).

hand_back(saved(Prompt)) :-
    prompt(_, Prompt).
hand_back(saved(Prompt, Handler)) :-
    prompt(_, Prompt),
    prompt1(Prompt),
    on_signal(int, _, Handler).

interrupt(_Signal) :-
    throw(interrupted).

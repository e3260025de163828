:- module(tiles_dialogue,
          [ converse/2                  % +Game, :Keep
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(readutil), [read_line_to_string/2]).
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
    ->  Loop = typed_lines(In, "", Keep, Game)
    ;   Loop = script(In, Keep, Game)
    ),
    setup_call_cleanup(prompt(Usual, ''), Loop, prompt(_, Usual)).

%   answer(+Heard, :Keep, +Game0, -Game, -Next) is det.
%
%   Next is `quit` or `continue`.

answer(Heard, Keep, Game0, Game, Next) :-
    respond(Heard, Game0, Game, Replies),
    maplist(print_reply, Replies),
    game_board(Game, Board),
    call(Keep, Board),
    (   memberchk(goodbye, Replies)
    ->  Next = quit
    ;   Next = continue
    ).


                 /*******************************
                 *      FROM A FILE OR PIPE     *
                 *******************************/

script(In, Keep, Game0) :-
    format("?? "),
    flush_output,
    next_sentence(In, Heard),
    (   Heard == end_of_input
    ->  nl
    ;   answer(Heard, Keep, Game0, Game, Next),
        (   Next == quit
        ->  true
        ;   script(In, Keep, Game)
        )
    ).

next_sentence(In, Heard) :-
    read_sentence(In, script, Heard0),
    (   Heard0 == nothing
    ->  next_sentence(In, Heard)
    ;   Heard = Heard0
    ).


                 /*******************************
                 *        FROM A TERMINAL       *
                 *******************************/

%   typed_lines(+In, +Begun, :Keep, +Game) is det.
%
%   Begun is the text of a sentence that the lines so far left unfinished.

typed_lines(In, Begun0, Keep, Game0) :-
    ask(In, Begun0, Begun, Line),
    (   Line == end_of_file
    ->  nl,
        typed_text(Begun, script, Keep, Game0, _, _)
    ;   atomics_to_string([Begun, Line, "\n"], Text),
        typed_text(Text, terminal, Keep, Game0, Game, Outcome),
        (   Outcome = left_over(Rest)
        ->  typed_lines(In, Rest, Keep, Game)
        ;   true
        )
    ).

% The line editor has to show the prompt itself, to know where the line starts.
ask(In, Begun0, Begun, Line) :-
    (   Begun0 == ""
    ->  prompt1('?? ')
    ;   prompt1('.. ')
    ),
    nb_setval(tiles_begun, Begun0),
    on_ctrl_c(start_afresh, read_line_to_string(In, Line)),
    nb_getval(tiles_begun, Begun).

% An exception does not get out of the line editor cleanly, so this handler
% lets the read go on. The editor has already dropped the half-typed line.
start_afresh(_Signal) :-
    nb_setval(tiles_begun, ""),
    print_reply(interrupted),
    format("?? "),
    flush_output.

typed_text(Text, Mode, Keep, Game0, Game, Outcome) :-
    setup_call_cleanup(
        open_string(Text, In),
        sentences(typed(Text, In, Mode), Keep, Game0, Game, Outcome),
        close(In)).

sentences(Typed, Keep, Game0, Game, Outcome) :-
    Typed = typed(Text, In, Mode),
    read_sentence(In, Mode, Heard),
    (   Heard == end_of_input
    ->  Game = Game0,
        Outcome = left_over("")
    ;   Heard = unfinished(Start)
    ->  sub_string(Text, Start, _, 0, Rest),
        Game = Game0,
        Outcome = left_over(Rest)
    ;   uninterrupted(answer(Heard, Keep, Game0, Game1, Next))
    ->  (   Next == quit
        ->  Outcome = quit
        ;   sentences(Typed, Keep, Game1, Game, Outcome)
        )
    ;   print_reply(interrupted),
        Game = Game0,
        Outcome = left_over("")
    ).

% Ctrl-C makes Goal fail, so that it cancels one sentence and not the game.
uninterrupted(Goal) :-
    catch(on_ctrl_c(interrupt, Goal), interrupted, fail).

interrupt(_Signal) :-
    nl,
    throw(interrupted).

on_ctrl_c(Handler, Goal) :-
    setup_call_cleanup(on_signal(int, Usual, Handler),
                       once(Goal),
                       on_signal(int, _, Usual)).

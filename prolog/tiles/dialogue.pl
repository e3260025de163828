:- module(tiles_dialogue,
          [ text_turn/4,                % +Text, +Mode, +Game, -Turn
            converse/2                  % +Game, :Keep
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, last/2]).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module(rules, [solved_board/1]).
:- use_module(game, [game_board/2, respond/4]).
:- use_module(reader, [read_sentences/3]).
:- use_module(replies, [print_reply/1]).

/** <module> Read, respond, and again

turn/4 is the one loop that runs a game, whether for a script, a terminal or
Python. The rest is the prompt in swipl.
*/

:- meta_predicate converse(+, 1).

%   turn(+In, +Mode, +Game, -Turn) is multi.
%
%   Obey the sentences on In, which is read as read_sentences/3 does in Mode.
%   Turn is said(Replies, After) for each, where After is the game after it.
%   The last Turn is done(After, Why), where Why is `quit`, `end_of_input` or
%   unfinished(Start). The next sentence is read only on backtracking.

turn(In, Mode, Game, Turn) :-
    turn([], In, Mode, Game, Turn).

turn([], In, Mode, Game, Turn) :-
    read_sentences(In, Mode, Read),
    (   Read = heard(Sentences)
    ->  turn(Sentences, In, Mode, Game, Turn)
    ;   Turn = done(Game, Read)
    ).
turn([Sentence|Sentences], In, Mode, Game0, Turn) :-
    respond(Sentence, Game0, Game, Replies0),
    with_remarks(Mode, Game0, Game, Replies0, Replies),
    (   Turn = said(Replies, Game)
    ;   memberchk(goodbye, Replies)
    ->  Turn = done(Game, quit)
    ;   turn(Sentences, In, Mode, Game, Turn)
    ).

% Remarks are only for a terminal, so that stored transcripts stay true.
with_remarks(Mode, Game0, Game, Replies0, Replies) :-
    (   Mode == terminal,
        \+ memberchk(goodbye, Replies0)
    ->  game_board(Game0, Before),
        game_board(Game, After),
        findall(Remark, remark(Before, After, Replies0, Remark), Remarks),
        append(Replies0, Remarks, Replies)
    ;   Replies = Replies0
    ).

remark(_, _, [help], shortcuts).
remark(Before, After, _, status(After)) :-
    Before \== After.
remark(Before, After, _, now_solved) :-
    Before \== After,
    solved_board(After).

%!  text_turn(+Text:string, +Mode, +Game, -Turn) is multi.
%
%   Obey the sentences of Text, one on each backtrack. Turn is as for turn/4,
%   but the last is done(After, quit), or else done(After, rest(Rest)), where
%   Rest is the text of a sentence that is still unfinished, or "". In the Mode
%   `greeting`, the only Turn is what a terminal shows before any sentence.

text_turn(_, greeting, Game, said([welcome, status(Board)], Game)) :-
    !,
    game_board(Game, Board).
text_turn(Text, Mode, Game, Turn) :-
    setup_call_cleanup(open_string(Text, In),
                       turn(In, Mode, Game, Turn0),
                       close(In)),
    (   Turn0 = done(After, unfinished(Start))
    ->  sub_string(Text, Start, _, 0, Rest),
        Turn = done(After, rest(Rest))
    ;   Turn0 = done(After, end_of_input)
    ->  Turn = done(After, rest(""))
    ;   Turn = Turn0
    ).


                 /*******************************
                 *     THE PROMPT IN SWIPL      *
                 *******************************/

%!  converse(+Game, :Keep) is det.
%
%   Play Game with the sentences on the current input, until "Quit." or the
%   end of the input. Keep is called with the board after each sentence.

converse(Game, Keep) :-
    current_input(In),
    (   stream_property(In, tty(true))
    ->  text_turn("", greeting, Game, Greeting),
        show(Keep, Greeting),
        Loop = typed_lines(In, "", Keep, Game)
    ;   Loop = script(In, Keep, Game)
    ),
    setup_call_cleanup(prompt(Usual, ''), Loop, prompt(_, Usual)).

show(Keep, Turn) :-
    (   Turn = said(Replies, Game)
    ->  maplist(print_reply, Replies),
        game_board(Game, Board),
        call(Keep, Board)
    ;   true
    ).

script(In, Keep, Game) :-
    print_prompt,
    forall(turn(In, script, Game, Turn),
           ( show(Keep, Turn),
             after_turn(Turn)
           )).

after_turn(Turn) :-
    (   Turn = said(Replies, _),
        \+ memberchk(goodbye, Replies)
    ->  print_prompt
    ;   Turn = done(_, end_of_input)
    ->  nl
    ;   true
    ).

print_prompt :-
    format("?? "),
    flush_output.

%   typed_lines(+In, +Begun, :Keep, +Game) is det.
%
%   Begun is the text of a sentence that the lines so far left unfinished.

typed_lines(In, Begun0, Keep, Game0) :-
    ask(In, Begun0, Begun, Line),
    (   Line == end_of_file
    ->  nl,
        forall(text_turn(Begun, script, Game0, Turn), show(Keep, Turn))
    ;   atomics_to_string([Begun, Line, "\n"], Text),
        typed_turns(Text, Game0, Turns),
        maplist(show(Keep), Turns),
        (   last(Turns, done(Game, rest(Rest)))
        ->  typed_lines(In, Rest, Keep, Game)
        ;   true
        )
    ).

% Ctrl-C takes back the line that is being obeyed, and does not end the game.
typed_turns(Text, Game, Turns) :-
    Obey = findall(Turn, text_turn(Text, terminal, Game, Turn), Turns),
    catch(on_ctrl_c(interrupt, Obey),
          interrupted,
          Turns = [said([interrupted], Game), done(Game, rest(""))]).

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
    print_prompt.

interrupt(_Signal) :-
    nl,
    throw(interrupted).

on_ctrl_c(Handler, Goal) :-
    setup_call_cleanup(on_signal(int, Usual, Handler),
                       once(Goal),
                       on_signal(int, _, Usual)).

:- module(nurikabe_assist_calls,
          [ check/4,                    % +Width, +Height, +Clues, -Finding
            hint/4,                     % +Width, +Height, +Clues, -Step
            step/4,                     % +Width, +Height, +Clues, -Step
            generate/5                  % +Width, +Height, +Difficulty, ...
          ]).
:- use_module('../nurikabe/check', [finding/3]).
:- use_module('../nurikabe/explain', [explanation_step/2, hint_step/2]).
:- use_module('../nurikabe/puzzle', [puzzle/4]).
:- use_module('../nurikabe_assist', [nurikabe_generate/4]).

/** <module> Check, hint, explain and generate as Python calls them

Private to the bridge. Findings and steps cross one at a time, so that those
found before a time limit are kept, and with all that a picture needs.
*/

%!  check(+Width, +Height, +Clues, -Finding:list) is multi.
%
%   Finding is [Term, Text] for each answer of finding/3.

check(Width, Height, Clues, [Finding, Text]) :-
    puzzle(Width, Height, Clues, Puzzle),
    finding(Puzzle, Finding, Text).

%!  hint(+Width, +Height, +Clues, -Step) is det.
%!  step(+Width, +Height, +Clues, -Step) is multi.
%
%   Step is that of hint_step/2, or each of explanation_step/2.

hint(Width, Height, Clues, Step) :-
    puzzle(Width, Height, Clues, Puzzle),
    hint_step(Puzzle, Step).

step(Width, Height, Clues, Step) :-
    puzzle(Width, Height, Clues, Puzzle),
    explanation_step(Puzzle, Step).

%!  generate(+Width, +Height, +Difficulty, +Seed, -Result) is det.
%
%   Result is the clues of nurikabe_generate/4, or refused(Why) in its words.

generate(Width, Height, Difficulty, Seed, Result) :-
    Options = [difficulty(Difficulty), seed(Seed)],
    catch(nurikabe_generate(Width, Height, Options, Result),
          error(domain_error(_, _), context(_, Why)),
          Result = refused(Why)).

:- module(probes,
          [ echo/2,                     % ?Term, ?Term
            natural/1,                  % -N
            three_then_hang/1,          % -N
            hang/1,                     % -Never
            overflow/1,                 % -Never
            integer_only/2,             % +Term, -Term
            process_id/1                % -Pid
          ]).
:- use_module(library(error), [must_be/2]).

/** <module> Predicates that put the bridge to the test */

%!  echo(?Term, ?Term) is det.

echo(Term, Term).

%!  natural(-N) is multi.

natural(N) :-
    between(1, inf, N).

%!  three_then_hang(-N) is multi.

three_then_hang(N) :-
    (   between(1, 3, N)
    ;   hang(N)
    ).

%!  hang(-Never) is det.
%
%   Loop for ever, whatever is thrown at it.

hang(Never) :-
    catch(( repeat, fail ), _, true),
    hang(Never).

%!  overflow(-Never) is det.

overflow(Never) :-
    current_prolog_flag(stack_limit, Limit),
    setup_call_cleanup(set_prolog_flag(stack_limit, 20_000_000),
                       deeper(Never),
                       set_prolog_flag(stack_limit, Limit)).

deeper(N) :-
    deeper(M),
    N is M + 1.

%!  integer_only(+Term, -Term) is det.

integer_only(Term, Term) :-
    must_be(integer, Term).

%!  process_id(-Pid) is det.

process_id(Pid) :-
    current_prolog_flag(pid, Pid).

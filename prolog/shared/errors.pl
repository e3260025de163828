:- module(shared_errors,
          [ refuse/3                    % +Error, +Format, +Arguments
          ]).

/** <module> Errors that say what to do instead
*/

%!  refuse(+Error, +Format, +Arguments:list).
%
%   Throw the ISO Error, with the sentence that format/2 makes of Format and
%   Arguments. The top level prints that sentence, and the bridge passes it on.

refuse(Error, Format, Arguments) :-
    format(atom(Why), Format, Arguments),
    throw(error(Error, context(_, Why))).

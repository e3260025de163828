:- module(tiles_limits,
          [ limit/2                     % ?Name, ?Most
          ]).

/** <module> How much one sentence may ask for
*/

%!  limit(?Name, ?Most) is nondet.
%
%   One sentence may have at most Most of:
%
%     - `characters`, from its first word to its end;
%     - `depth`: ifs, repeats and references inside one another;
%     - `work`: shuffle moves and loop turns together.

limit(characters, 100_000).
limit(depth, 1_000).
limit(work, 1_000_000).

:- module(check_prolog, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(check), [check/0, list_undefined/0]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pldoc), [doc_collect/1]).
:- use_module(library(pldoc/doc_html), [doc_for_file/2]).
:- use_module(library(pldoc/doc_process), [doc_comment/4]).

/** <module> The static checks of the files named on the command line

SWI-Prolog's own checks, and three more: nothing relies on autoloading, every
import lists its predicates, and PlDoc has a mode line for every export and
makes each file's page without a warning.
*/

:- public main/0.

main :-
    current_prolog_flag(argv, Names),
    maplist(absolute_file_name, Names, Files),
    doc_collect(true),
    set_prolog_flag(autoload, explicit),
    load_files(user:Files, [imports([]), if(not_loaded)]),
    list_undefined,
    set_prolog_flag(autoload, true),
    check,
    forall(( member(File, Files),
             source_file_property(File, module(Module))
           ),
           ( exports_have_modes(File, Module),
             with_output_to(string(_), doc_for_file(File, [edit(false)]))
           )).

exports_have_modes(File, Module) :-
    module_property(Module, exports(Exports)),
    forall(( member(Export, Exports),
             \+ has_mode(Module, Export)
           ),
           print_message(warning,
                         format("~w: ~q has no %! line", [File, Export]))).

%   A grammar rule is documented as Name//Arity, and a re-export at its source.

has_mode(Exporter, Name/Arity) :-
    functor(Head, Name, Arity),
    predicate_property(Exporter:Head, implementation_module(Module)),
    RuleArity is Arity - 2,
    member(Indicator, [Name/Arity, Name//RuleArity]),
    doc_comment(Module:Indicator, _, _, _).

loading_named_file :-
    prolog_load_context(source, File),
    current_prolog_flag(argv, Names),
    member(Name, Names),
    same_file(Name, File),
    !.

:- multifile
    user:message_hook/3,
    user:term_expansion/2.

%   The comments of a file that is only imported wait for its own check.

user:message_hook(pldoc(_), warning, _) :-
    prolog_load_context(source, _),
    \+ loading_named_file.

user:term_expansion((:- use_module(Spec)), _) :-
    loading_named_file,
    \+ prolog_load_context(module, user),
    print_message(warning, format("The import of ~q needs a list", [Spec])),
    fail.

"""Python functions as Prolog predicates."""

import contextlib
import inspect
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.core import InputError
from pybridge.engine._terms import String, Term, is_list

if TYPE_CHECKING:
    from pybridge.engine._query import Query

_MOST_KEPT = 32
_handles = itertools.count()


class Predicate:
    """A function, with its name and arguments in Prolog."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str | None,
        inputs: int | None,
        outputs: int,
    ) -> None:
        if not callable(function):
            raise InputError(f"expected a function, not {function!r}")
        name = getattr(function, "__name__", None) if name is None else name
        if not isinstance(name, str) or name == "<lambda>":
            raise InputError("give the predicate a name")
        inputs = _required_parameters(function) if inputs is None else inputs
        if not all(type(count) is int and count >= 0 for count in (inputs, outputs)):
            raise InputError("inputs and outputs must be whole numbers from 0")
        self.function = function
        self.name = name
        self.inputs = inputs
        self.outputs = outputs
        self.indicator = name, inputs + outputs

    def solution(self, result: Any, variables: list[Any]) -> Any:
        """The reply that stands for one result. `variables` are those it was given."""
        if self.outputs == 0:
            return Term("values", [], variables) if result else "false"
        if self.outputs == 1:
            return Term("values", [result], variables)
        if not is_list(result) or len(result) != self.outputs:
            raise InputError(f"{self.name} must give {self.outputs} values: {result!r}")
        return Term("values", result, variables)


class Calls:
    """Answers the goals of one worker that call these predicates."""

    def __init__(self, predicates: Mapping[tuple[str, int], Predicate]) -> None:
        self._predicates = predicates
        self._generators: dict[int, tuple[object, Predicate, Iterator[Any], Any]] = {}
        self._raised: dict[int, Exception] = {}

    def serve(self, query: "Query", topic: str, question: Any) -> None:
        """Answer one question of python/3 in prolog/bridge/database.pl."""
        try:
            if topic == "call":
                query.reply(self._call(query, *question))
            else:
                query.reply(self._next(question))
        except Exception as error:
            query.reply(Term("raised", self._as_term(error)))

    def raise_original(self, term: Any) -> None:
        """If a function's exception became this term, raise it again."""
        match term:
            case Term("error", (Term("python_error"), Term("python", (int(handle),)))):
                if error := self._raised.pop(handle, None):
                    raise error from error.__cause__

    def drop_all(self, query: object) -> None:
        """Close the generators that a query has left."""
        for handle, (owner, *_) in self._generators.copy().items():
            if owner is query:
                self.drop(handle)

    def _call(
        self, query: object, indicator: Term, inputs: list[Any], variables: list[Any]
    ) -> Any:
        predicate = self._predicates[indicator.args]
        result = predicate.function(*inputs)
        if inspect.iscoroutine(result):
            result.close()
            raise InputError(f"{predicate.name} is asynchronous: use AsyncProlog")
        if not isinstance(result, Iterator):
            return predicate.solution(result, variables)
        handle = next(_handles)
        self._generators[handle] = query, predicate, result, variables
        return Term("generator", handle)

    def _next(self, handle: int) -> Any:
        _, predicate, results, variables = self._generators[handle]
        for result in results:
            return predicate.solution(result if predicate.outputs else True, variables)
        return "exhausted"

    def drop(self, handle: int) -> None:
        """Close a generator that Prolog has no more use for."""
        with contextlib.suppress(KeyError, TypeError):
            results = self._generators.pop(handle)[2]
            if inspect.isgenerator(results):
                results.close()

    def _as_term(self, error: Exception) -> Term:
        # Prolog may catch it, and never say so.
        if len(self._raised) >= _MOST_KEPT:
            del self._raised[next(iter(self._raised))]
        handle = next(_handles)
        self._raised[handle] = error
        text = String(str(error).encode(errors="replace").decode())
        formal = Term("python_error", type(error).__name__, text)
        return Term("error", formal, Term("python", handle))


def _required_parameters(function: Callable[..., Any]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        raise InputError(f"say with inputs= how many {function!r} takes") from None
    return sum(
        each.kind <= each.POSITIONAL_OR_KEYWORD and each.default is each.empty
        for each in parameters
    )

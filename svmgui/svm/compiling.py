"""How the engine is compiled and cached."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from llvmlite import binding
from numba.core import caching, cgutils, sigutils
from numba.extending import intrinsic

from svmgui.svm.warmup import cache_folder

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "fastmath": {"contract", "reassoc", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    # Without reference counts, slices cost nothing and there is much less code to compile.
    "_nrt": False,
}
_HELPER: dict[str, Any] = {"no_cpython_wrapper": True, "forceinline": True}


class _Locator(caching._CacheLocator):
    """The folder's name is a hash of all the sources, so nothing in it can be stale."""

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"

    @classmethod
    def from_function(cls, py_func: Callable, py_file: str) -> "_Locator":
        return cls()


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes: Any = [_Locator]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    _impl_class = _CacheImpl

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # The base class first imports all of Numba's compiler, which finished code does not need.
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # A damaged file can fail to unpickle in any way; compiling replaces it.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def jit(signature: str | None = None, entry: bool = True, brief: bool = False) -> Callable[[Callable], Any]:
    """Compile a function.

    With a signature it is compiled at once, cached on disk, and callable through `linked`; only an `entry`
    may be called from Python. Without one it is a helper, which becomes part of each function that calls it.
    A `brief` function keeps the GIL, as handing it over would take longer than the call.
    """

    def decorate(function: Callable) -> Any:
        if signature is None:
            return numba.njit(**_OPTIONS, **_HELPER)(function)
        options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": not entry, "nogil": not brief}
        dispatcher: Any = numba.njit(**options)(function)
        if cache_folder() is not None:
            dispatcher._cache = _Cache(function)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    return decorate


def linked(dispatcher: Any) -> Any:
    """A way for compiled code to call a `jit(signature)` function by address.

    Numba would otherwise copy the callee into the caller and optimise it all over again.
    """
    (result,) = dispatcher.overloads.values()
    symbol = f"svmgui_{dispatcher.__name__}"
    binding.add_symbol(symbol, result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
    types, returned = sigutils.normalize_signature(result.signature)

    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, packed[0]), signature.args[0], types, strict=True)
        arguments = [context.cast(builder, *argument) for argument in given]
        function_type = context.call_conv.get_function_type(returned, types)
        function = cgutils.get_or_insert_function(builder.module, function_type, symbol)
        return context.call_conv.call_function(builder, function, returned, types, arguments)[1]

    @intrinsic
    def call(typing_context: Any, *arguments: Any) -> Any:
        return returned(numba.types.StarArgTuple.from_types(arguments)), generate

    return call

"""From Numba's code for a 64-bit machine to an object file for wasm32. `build` runs this."""

import sys
from pathlib import Path

import llvmlite.binding as llvm

from goldener_drache.engine.exercise import exercise
from goldener_drache.engine.native.compiler import ENTRIES
from goldener_drache.engine.wasm.loading import symbol
from goldener_drache.engine.wasm.shortcuts import with_shortcuts

_TRIPLE = "wasm32-unknown-emscripten"
# All that Safari has had since 16.4.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"


def object_file() -> bytes:
    """Prints one line, with the names of the shortcuts that found nothing to replace."""
    exercise()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(
        "generic", _FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    module, exported = _entries()
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    # What is not exported, such as Numba's wrappers for CPython, is dropped if nothing calls it.
    for value in (*module.functions, *module.global_variables):
        if not (value.is_declaration or value.name in exported or value.name.startswith("llvm.")):
            value.linkage = "internal"
    passes = _passes(machine)
    passes.getModulePassManager().run(module, passes)
    code, unused = with_shortcuts(str(module))
    print(*unused)
    module = llvm.parse_assembly(code)
    inliner = llvm.create_new_module_pass_manager()
    inliner.add_always_inliner_pass()
    inliner.run(module, _passes(machine))
    emitted: bytes = machine.emit_object(module)
    return emitted


def _passes(machine: llvm.TargetMachine) -> llvm.PassBuilder:
    return llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))


def _entries() -> tuple[llvm.ModuleRef, set[str]]:
    """One module with every entry that has been called, and their names in it."""
    modules, names = [], set()
    for entry in ENTRIES:
        if entry.overloads:
            (compiled,) = entry.overloads.values()
            # The C library's square root would be a call out of the search's innermost loop.
            text = compiled.library.get_llvm_str().replace("@sqrtf(", "@llvm.sqrt.f32(")
            module = llvm.parse_assembly(text)
            module.get_function(compiled.fndesc.mangled_name).name = symbol(entry.py_func)
            modules.append(module)
            names.add(symbol(entry.py_func))
    whole, *others = modules
    for other in others:
        whole.link_in(other)
    return whole, names


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(object_file())

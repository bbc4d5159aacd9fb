"""The smallest module that holds an instruction. Nothing uses its result, and nothing calls it."""

from . import grammar
from .terms import Term, declare, f32, value, void

_TERMINATORS = {
    *("OpBranch", "OpBranchConditional", "OpSwitch", "OpReturn", "OpReturnValue", "OpUnreachable"),
    *("OpKill", "OpTerminateInvocation", "OpIgnoreIntersectionKHR", "OpTerminateRayKHR"),
    *("OpEmitMeshTasksEXT", "OpAbortKHR"),
}


def module_text(instruction, models, *, left_out=False):
    """Without its capabilities. With `left_out`, it only declares what the instruction needs."""
    return _Module(instruction, left_out).text(models)


class _Module:
    def __init__(self, instruction, left_out):
        self._ids = {}
        self._imports, self._globals, self._functions = [], [], []
        self._parameters, self._body, self._blocks = [], [], []
        self._result = f32 if instruction.name == "OpReturnValue" else void
        if left_out:
            self._spell(instruction)
        elif instruction.is_type:  # a reader may pass over a declaration that has no use
            self._id(value(instruction))
        elif instruction.is_constant:
            self._body.append(
                f"%it = {self._spell(Term('OpCopyObject', instruction.type, (instruction,)))}"
            )
        else:
            result = "%it = " * grammar.has_result(instruction.name)
            self._body.append(result + self._spell(instruction))
        if left_out or instruction.name not in _TERMINATORS:
            self._body.append("OpUnreachable")

    def text(self, models):
        types = (each.type for each in self._parameters)
        signature = self._id(declare("Function", self._result, *types))
        main = [f"%main = OpFunction {self._id(self._result)} None {signature}"]
        main += [f"{self._ids[each]} = {self._spell(each)}" for each in self._parameters]
        main += ["%entry = OpLabel", *self._body, *self._blocks, "OpFunctionEnd"]
        head = [*self._imports, f"OpMemoryModel {models}"]
        return "\n".join([*head, *self._globals, *self._functions, *main])

    def _spell(self, term):
        head = [term.name, self._id(term.type)] if term.type else [term.name]
        if "." in term.name:
            prefix, name = term.name.split(".")
            self._imports[:] = [f'%set = OpExtInstImport "{grammar.SETS[prefix]}"']
            head = ["OpExtInst", head[1], "%set", name]
        words = (self._id(each) if isinstance(each, Term) else each for each in term.operands)
        return " ".join([*head, *words])

    def _id(self, term):
        if term not in self._ids:
            spelled = self._spell(term)
            name = self._ids[term] = f"%{len(self._ids)}"
            self._place(term, f"{name} = {spelled}")
        return self._ids[term]

    def _place(self, term, line):
        match term:
            case Term("OpFunctionParameter"):
                self._parameters.append(term)
            case Term("OpVariable", _, ("Function",)):
                self._body.append(line)
            case Term("OpLabel"):
                self._blocks += [line, "OpUnreachable"]
            case Term("OpFunction", _, (_, signature)):
                name, types = self._ids[term], map(self._id, signature.operands[1:])
                parameters = (f"{name}_{n} = OpFunctionParameter {t}" for n, t in enumerate(types))
                body = [f"{name}_entry = OpLabel", "OpUnreachable", "OpFunctionEnd"]
                self._functions += [line, *parameters, *body]
            case _:
                self._globals.append(line)
